package dev.recallcheck.internal.wires.resp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.recallcheck.internal.LruMap;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Keeps Lua inside one database by putting a guard in front of every script. That changes its
 * digest, so the digests are mapped, for all ports: a layer may keep one across a reopen.
 */
final class Scripts {

  private static final Map<Integer, Scripts> BY_DATABASE = new ConcurrentHashMap<>();
  static final String NO_SUCH_SCRIPT = "0".repeat(40);
  private static final Pattern DIGEST = Pattern.compile("[0-9a-f]{40}");

  /**
   * Globals are read-only, so locals hide the real API and every route back to it. A flush removes
   * only the check's keys, since a real one would also empty the indexes of the modules, in every
   * database. The guard goes on one line, which keeps the line numbers in a script's errors right.
   */
  private static final String GUARD =
      """
      local redis = (function(real, type, tostring, pairs, ipairs, unpack)
        $RULES
        local function hide(keys)
          for i, key in ipairs(keys) do if key == register then table.remove(keys, i) end end
          return keys
        end
        local function guarded(call, refuse)
          return function(command, ...)
            if type(command) ~= 'string' then return call(command, ...) end
            local name, why = keyword(command), objection({command, ...})
            if why then return refuse('ERR RecallCheck refused ' .. name .. ' in a script' .. why) end
            if name == 'FLUSHALL' or name == 'FLUSHDB' then
              for _, key in ipairs(made('k')) do real.call('DEL', key) end
              return {ok = 'OK'}
            end
            if name == 'SELECT' then return {ok = 'OK'} end
            local reply = call(command, ...)
            if type(reply) == 'table' and reply.err then return reply end
            if name == 'DBSIZE' then return reply - 1 end
            if name == 'KEYS' then hide(reply) end
            if name == 'SCAN' then hide(reply[2]) end
            if name == 'RANDOMKEY' and reply == register then
              return hide(real.call('KEYS', '*'))[1] or false
            end
            return reply
          end
        end
        local api = {}
        for name, value in pairs(real) do api[name] = value end
        api.call = guarded(real.call, function(text) error(text, 0) end)
        api.pcall = guarded(real.pcall, function(text) return {err = text} end)
        return api
      end)(redis, type, tostring, pairs, ipairs, unpack);
      local server, _G, getfenv, setfenv, load, loadstring, debug = redis;
      """;

  private final byte[] guard;
  private final Map<String, String> toServer = LruMap.create();
  private final Map<String, String> toLayer = LruMap.create();

  private Scripts(int database) {
    this.guard =
        GUARD
            .replace("$RULES", RedisRules.lua(database))
            .replaceAll("\\s+", " ")
            .getBytes(ISO_8859_1);
  }

  static Scripts of(int database) {
    return BY_DATABASE.computeIfAbsent(database, Scripts::new);
  }

  /** The script as the server gets it. Its digest is known from now on. */
  byte[] guard(byte[] script) {
    byte[] guarded = prefixed(guard, new String(script, ISO_8859_1));
    String theirs = digest(script);
    String ours = digest(guarded);
    toServer.put(theirs, ours);
    toLayer.put(ours, theirs);
    return guarded;
  }

  /** For a script that the gate has not seen, a digest to which the server says NOSCRIPT. */
  String guardedDigest(String digest) {
    return toServer.getOrDefault(digest.toLowerCase(Locale.ROOT), NO_SUCH_SCRIPT);
  }

  /** Gives the layer the digests of its own scripts, in place of those of the guarded ones. */
  byte[] restore(byte[] reply) {
    Matcher digests = DIGEST.matcher(new String(reply, ISO_8859_1));
    return digests.replaceAll(m -> toLayer.getOrDefault(m.group(), m.group())).getBytes(ISO_8859_1);
  }

  /** Puts a line of Lua in front of a script, but after its shebang line, which must stay first. */
  static byte[] prefixed(byte[] line, String script) {
    int start = script.startsWith("#!") ? script.indexOf('\n') + 1 : 0;
    byte[] bytes = script.getBytes(ISO_8859_1);
    return ByteBuffer.allocate(bytes.length + line.length)
        .put(bytes, 0, start)
        .put(line)
        .put(bytes, start, bytes.length - start)
        .array();
  }

  static String digest(byte[] script) {
    try {
      return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-1").digest(script));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java platform has SHA-1", e);
    }
  }
}
