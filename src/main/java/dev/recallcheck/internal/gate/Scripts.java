package dev.recallcheck.internal.gate;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Collection;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Keeps Lua inside one database by putting a guard in front of every script. That changes its
 * digest, so the digests are mapped, for all ports: a layer may keep one across a reopen.
 */
final class Scripts {
  private static final Map<Integer, Scripts> BY_DATABASE = new ConcurrentHashMap<>();
  private static final String NO_SUCH_SCRIPT = "0".repeat(40);

  /**
   * Globals are read-only, so locals hide the real API and every route back to it. The guard goes
   * on one line, which keeps the line numbers in the script's errors right.
   */
  private static final String GUARD =
      """
      local redis = (function(real, type, tostring, upper, match, select, pairs)
        local function has(list, word) return list:find(' ' .. word .. ' ', 1, true) end
        local function keyword(part) return upper(match(tostring(part), '^[^%z]*')) end
        local function leaves(name, ...)
          local module = match(name, '^([^.]*)%.')
          if has('$REFUSED', name) or (module and not has('$MODULES', module)) then return true end
          if name == 'SELECT' then return not has(' 0 $DATABASE ', tostring((...))) end
          if name == 'COPY' then
            for i = 3, select('#', ...) do
              if keyword((select(i, ...))) == 'DB' then return true end
            end
          end
          return has('$CONTAINERS', name) and not (name == 'MEMORY' and keyword((...)) == 'USAGE')
        end
        local function guarded(call, refuse)
          return function(command, ...)
            if type(command) ~= 'string' then return call(command, ...) end
            local name = keyword(command)
            if leaves(name, ...) then
              return refuse('ERR RecallCheck refused ' .. name .. ' in a script')
            end
            if name == 'SELECT' then return {ok = 'OK'} end
            return call(name == 'FLUSHALL' and 'FLUSHDB' or command, ...)
          end
        end
        local api = {}
        for name, value in pairs(real) do api[name] = value end
        api.call = guarded(real.call, function(text) error(text, 0) end)
        api.pcall = guarded(real.pcall, function(text) return {err = text} end)
        return api
      end)(redis, type, tostring, string.upper, string.match, select, pairs);
      local server, _G, getfenv, setfenv, load, loadstring, debug = redis;
      """;

  private final String guard;
  private final Recent digests = new Recent();

  private Scripts(int database) {
    this.guard =
        GUARD
            .replace("$REFUSED", list(RedisRules.REFUSED))
            .replace("$MODULES", list(RedisRules.modules(database)))
            .replace("$DATABASE", Integer.toString(database))
            .replace("$CONTAINERS", list(RedisRules.SUBCOMMANDS.keySet()))
            .replaceAll("\\s+", " ");
  }

  static Scripts of(int database) {
    return BY_DATABASE.computeIfAbsent(database, Scripts::new);
  }

  /** The script as the server gets it. Its digest is known from now on. */
  byte[] guard(byte[] script) {
    String body = new String(script, ISO_8859_1);
    // A shebang line must stay first.
    int start = body.startsWith("#!") ? body.indexOf('\n') + 1 : 0;
    String text = body.substring(0, start) + guard + body.substring(start);
    byte[] guarded = text.getBytes(ISO_8859_1);
    digests.put(digest(script), digest(guarded));
    return guarded;
  }

  /** For a script that the gate has not seen, a digest to which the server says NOSCRIPT. */
  String guardedDigest(String digest) {
    String guarded = digests.get(digest.toLowerCase(Locale.ROOT));
    return guarded == null ? NO_SUCH_SCRIPT : guarded;
  }

  static String digest(byte[] script) {
    try {
      return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-1").digest(script));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java platform has SHA-1", e);
    }
  }

  /** Sorted, so that every run leaves the same scripts in the server's cache. */
  private static String list(Collection<String> words) {
    return words.stream().sorted().collect(joining(" ", " ", " "));
  }
}
