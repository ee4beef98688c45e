package dev.recallcheck.internal.servers.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recallcheck.internal.gate.GatedWire;
import dev.recallcheck.internal.launch.BorrowedServer;
import dev.recallcheck.internal.launch.ServerUrl;
import dev.recallcheck.internal.wires.resp.RedisRules;
import dev.recallcheck.internal.wires.resp.RespWire;
import java.io.IOException;
import java.net.Socket;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One numbered database of a user's Redis. What the check makes there is listed in the key {@link
 * RedisRules#REGISTER}, which also marks the database as taken.
 */
final class BorrowedRedis extends BorrowedServer implements RedisServer, RespWire.Borrower {
  /** Each right is tried before the first write, so that what is made can also be erased. */
  private static final String TAKE =
      """
      if real.call('DBSIZE') > 0 then
        return real.call('EXISTS', register) == 1 and 'taken' or real.call('DBSIZE')
      end
      local denied = {}
      for _, words in ipairs({{'COMMAND', 'INFO', 'GET'}, {'COMMAND', 'GETKEYS', 'GET', 'k'},
          {'DEL', register}, {'EXISTS', register}, {'HDEL', register, 'f'},
          {'HEXISTS', register, 'f'}, {'HGET', register, 'f'}, {'HKEYS', register},
          {'HPEXPIRE', register, 1, 'FIELDS', 1, 'f'}, {'HPTTL', register, 'FIELDS', 1, 'f'},
          {'PEXPIRE', register, 1}, {'PING'}, {'PTTL', register}, {'TIME'}, {'TYPE', register}}) do
        local reply = real.pcall(unpack(words))
        local err = type(reply) == 'table' and reply.err
        if err and not err:find('nknown') then
          denied[#denied + 1] = words[1] == 'COMMAND' and 'COMMAND ' .. words[2] or words[1]
        end
      end
      if #denied > 0 then return denied end
      real.call('HSET', register, 'owner', ARGV[1])
      """;

  /** A look at each of our keys removes those that are due, which DBSIZE would still count. */
  private static final String AUDIT =
      """
      if real.call('HGET', register, 'owner') ~= ARGV[1] then return end
      local ours = 1
      for _, key in ipairs(made('k')) do ours = ours + real.call('EXISTS', key) end
      return real.call('DBSIZE') - ours
      """;

  /** A channel stays ours while the server has yet to see that its subscriber has left. */
  private static final String ERASE =
      """
      local owner = real.call('HGET', register, 'owner')
      if owner and owner ~= ARGV[1] then return end
      for _, key in ipairs(made('k')) do
        real.call('DEL', key)
        real.call('HDEL', register, 'k' .. key)
      end
      if ARGV[2] == 'last' then return real.call('DEL', register) end
      for _, sort in ipairs({'c', 's', 'p'}) do
        for _, channel in ipairs(made(sort)) do
          if listeners(sort, channel) == 0 then real.call('HDEL', register, sort .. channel) end
        end
      end
      """;

  /** The other commands of the search module change its settings or its dictionaries. */
  private static final String ON_AN_INDEX =
      "FT\\.(AGGREGATE|ALIAS(ADD|DEL|UPDATE)|ALTER|CREATE|CURSOR|DROPINDEX|EXPLAIN(CLI)?|HYBRID|INFO"
          + "|PROFILE|SEARCH|SPELLCHECK|SYNDUMP|SYNUPDATE|TAGVALS)";

  private final RedisSocket control = new RedisSocket(this::open);
  private final int database;
  private final GatedWire wire;
  private final String rules;
  private final String owner = UUID.randomUUID().toString();
  private final Set<String> ownIndexes = new HashSet<>();
  private boolean hasSearch = true;
  private String name;

  BorrowedRedis(ServerUrl url) {
    super(url);
    String path = String.join("/", url.path());
    if (!path.matches("\\d{0,9}")) {
      throw url.form().error("has a path that is not a database number");
    }
    this.database = path.isEmpty() ? 0 : Integer.parseInt(path);
    this.rules = "local real = redis\n" + RedisRules.lua(database);
    this.wire = new RespWire(database, this);
    this.name = type().title();
  }

  @Override
  public GatedWire wire() {
    return wire;
  }

  @Override
  public RedisSocket control() {
    return control;
  }

  @Override
  public String description() {
    return name + " (" + url() + ", database " + database + ")";
  }

  @Override
  protected void logIn(Socket socket) throws IOException {
    RedisSocket client = new RedisSocket(socket);
    if (!url().user().isEmpty()) {
      authenticate(client, "AUTH", url().user(), url().secret());
    } else if (!url().secret().isEmpty()) {
      authenticate(client, "AUTH", url().secret());
    }
    if (database != 0) {
      try {
        client.call("SELECT", database);
      } catch (RedisSocket.ErrorReply e) {
        throw refusal("it cannot select database " + database, e);
      }
    }
  }

  /** Passes on nothing of the answer, which can quote the password in part. */
  private static void authenticate(RedisSocket client, Object... command) throws IOException {
    try {
      client.call(command);
    } catch (RedisSocket.ErrorReply e) {
      throw new Refused(
          String.valueOf(e.getMessage()).contains("without any password")
              ? "it needs no password, but the URL has one"
              : "it refused the user name or password");
    } catch (IOException e) {
      throw new IOException("it did not answer the login as Redis does");
    }
  }

  private static Refused refusal(String what, RedisSocket.ErrorReply reply) {
    String text = String.valueOf(reply.getMessage());
    return new Refused(
        text.startsWith("NOAUTH")
            ? "it needs a password, as in redis://:password@host"
            : what + " (" + text + ")");
  }

  @Override
  protected void take() throws IOException {
    Object objection;
    try {
      if (!(control.call("DBSIZE") instanceof Long)) {
        throw new IOException("it does not answer as Redis does");
      }
      name = titleAndVersion();
      requireNoOtherIndex();
      objection = control.once("EVAL", rules + TAKE, 0, owner);
    } catch (RedisSocket.ErrorReply e) {
      throw refusal("it denied a command that a check needs", e);
    }
    if (objection instanceof Long keys) {
      throw notEmpty(database, "keys: " + keys, "at the end of the URL");
    }
    if (objection instanceof List<?> denied) {
      throw new Refused("its user lacks rights that a check needs, on all keys: " + denied);
    }
    if (objection != null) {
      throw taken(database, "the key " + RedisRules.REGISTER);
    }
  }

  @Override
  public synchronized @Nullable String claim(List<byte[]> command) throws IOException {
    requireBorrowed();
    String verb = new String(command.get(0), UTF_8).toUpperCase(Locale.ROOT);
    // Search indexes belong to database 0, whichever one the connection has selected.
    if (database == 0 && verb.matches(ON_AN_INDEX)) {
      audit();
      if (verb.equals("FT.CREATE") && command.size() > 1) {
        ownIndexes.add(new String(command.get(1), UTF_8));
      }
      return null;
    }
    return run("return objection(ARGV)", command) instanceof String why ? why : null;
  }

  @Override
  protected void audit() throws IOException {
    if (!(run(AUDIT, List.of(owner)) instanceof Long others)) {
      throw emptied(database);
    }
    if (others > 0) {
      throw intruded(database, "keys: " + others);
    }
    requireNoOtherIndex();
  }

  @Override
  protected void erase(boolean last) throws IOException {
    for (String index : ownIndexes.isEmpty() ? Set.<String>of() : indexes()) {
      if (ownIndexes.contains(index)) {
        control.once("FT.DROPINDEX", index);
      }
    }
    ownIndexes.clear();
    run(ERASE, List.of(owner, last ? "last" : ""));
  }

  /** An index takes in, and drops, the hashes and documents of every database by their names. */
  private void requireNoOtherIndex() throws IOException {
    if (!ownIndexes.containsAll(indexes())) {
      throw new Refused(
          "it has a search index that the check did not make, which a write to any database can"
              + " change. Use a server without one");
    }
  }

  private Set<String> indexes() throws IOException {
    Set<String> names = new HashSet<>();
    try {
      if (hasSearch && control.repeatable("FT._LIST") instanceof List<?> listed) {
        listed.forEach(index -> names.add(String.valueOf(index)));
      }
    } catch (RedisSocket.ErrorReply e) {
      if (!String.valueOf(e.getMessage()).startsWith("ERR unknown command")) {
        throw e;
      }
      hasSearch = false;
    }
    return names;
  }

  private @Nullable Object run(String script, List<?> arguments) throws IOException {
    List<Object> words = new ArrayList<>(List.of("EVAL", rules + script, 0));
    words.addAll(arguments);
    return control.repeatable(words.toArray());
  }
}
