package dev.recallcheck.internal.servers.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recallcheck.internal.launch.BorrowedServer;
import dev.recallcheck.internal.launch.BorrowedServer.Refusal;
import dev.recallcheck.internal.wires.resp.RedisRules;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Keeps {@link RedisRules#REGISTER}, the list of what a check has made on a user's Redis. */
final class RedisRegister {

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

  private final RedisControl control;
  private final int database;
  private final String rules;
  private final String owner = UUID.randomUUID().toString();
  private final Set<String> ownIndexes = new HashSet<>();
  private boolean hasSearch = true;

  RedisRegister(RedisControl control, int database) {
    this.control = control;
    this.database = database;
    this.rules = "local real = redis\n" + RedisRules.lua(database);
  }

  void take() throws IOException {
    requireNoOtherIndex();
    Object objection = control.call("EVAL", rules + TAKE, 0, owner);
    if (objection instanceof Long keys) {
      throw BorrowedServer.notEmpty(database, "keys: " + keys, "at the end of the URL");
    }
    if (objection instanceof List<?> denied) {
      throw new Refusal("its user lacks rights that a check needs, on all keys: " + denied);
    }
    if (objection != null) {
      throw BorrowedServer.taken(database, "the key " + RedisRules.REGISTER);
    }
  }

  /** As {@link RespWire.Borrower#claim}. */
  @Nullable String claim(List<byte[]> command) throws IOException {
    String name = new String(command.get(0), UTF_8).toUpperCase(Locale.ROOT);
    // Search indexes belong to database 0, whichever one the connection has selected.
    if (database == 0 && name.matches(ON_AN_INDEX)) {
      audit();
      if (name.equals("FT.CREATE") && command.size() > 1) {
        ownIndexes.add(new String(command.get(1), UTF_8));
      }
      return null;
    }
    return run("return objection(ARGV)", command) instanceof String why ? why : null;
  }

  void audit() throws IOException {
    if (!(run(AUDIT, List.of(owner)) instanceof Long others)) {
      throw BorrowedServer.emptied(database);
    }
    if (others > 0) {
      throw BorrowedServer.intruded(database, "keys: " + others);
    }
    requireNoOtherIndex();
  }

  void erase(boolean last) throws IOException {
    for (String index : ownIndexes.isEmpty() ? Set.<String>of() : indexes()) {
      if (ownIndexes.contains(index)) {
        control.call("FT.DROPINDEX", index);
      }
    }
    ownIndexes.clear();
    run(ERASE, List.of(owner, last ? "last" : ""));
  }

  /** An index takes in, and drops, the hashes and documents of every database by their names. */
  private void requireNoOtherIndex() throws IOException {
    if (!ownIndexes.containsAll(indexes())) {
      throw new Refusal(
          "it has a search index that the check did not make, which a write to any database can"
              + " change. Use a server without one");
    }
  }

  private Set<String> indexes() throws IOException {
    Set<String> names = new HashSet<>();
    try {
      if (hasSearch && control.repeatable("FT._LIST") instanceof List<?> listed) {
        listed.forEach(name -> names.add(String.valueOf(name)));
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
