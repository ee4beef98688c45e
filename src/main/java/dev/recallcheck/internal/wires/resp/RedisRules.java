package dev.recallcheck.internal.wires.resp;

import static java.util.stream.Collectors.joining;

import dev.recallcheck.internal.gate.Keywords;
import java.util.Set;

/**
 * What a layer may do on a user's Redis. The rules are Lua, so that one text binds its commands and
 * its scripts alike, and so that the server itself says which keys a command names.
 */
public final class RedisRules {
  /**
   * The hash in which a check lists what it has made: a field for each key ({@code k} and its name)
   * and channel ({@code c}, or {@code s} if sharded), and {@code p} for patterns. While it is
   * there, no other check takes the database. The layer never sees it.
   */
  public static final String REGISTER = "recallcheck:made-by-a-check";

  /** The commands without keys that change nothing outside the connection, or are made not to. */
  private static final Set<String> KEYLESS =
      Keywords.of(
          """
          ACL|WHOAMI ASKING AUTH CLIENT|CACHING CLIENT|CAPA CLIENT|GETNAME CLIENT|GETREDIR CLIENT|ID
          CLIENT|INFO CLIENT|MAINT_NOTIFICATIONS CLIENT|NO-EVICT CLIENT|NO-TOUCH CLIENT|REPLY
          CLIENT|SETINFO CLIENT|SETNAME CLIENT|TRACKING CLIENT|TRACKINGINFO CLUSTER|INFO
          CLUSTER|KEYSLOT CLUSTER|MYID CLUSTER|NODES CLUSTER|SHARDS CLUSTER|SLOTS COMMAND CONFIG|GET
          DBSIZE DISCARD ECHO EVAL EVALSHA EVALSHA_RO EVAL_RO EXEC FLUSHALL FLUSHDB FT._LIST HELLO
          INFO KEYS LASTSAVE MODULE|LIST MULTI PING PUBSUB PUNSUBSCRIBE QUIT RANDOMKEY READONLY
          READWRITE ROLE SCAN SCRIPT|EXISTS SCRIPT|LOAD SUNSUBSCRIBE TIME UNSUBSCRIBE UNWATCH WAIT
          WAITAOF\
          """);

  /**
   * Defines {@code objection}, which takes a command as a table, claims what it would create, and
   * answers nothing if it may run. A renamed command shows by the name that the server gives for
   * it. The time series module drops a series from its one index whenever a key of that name is set
   * or removed, in any database. Lua cannot unpack many more than 7,000 words.
   */
  private static final String LUA =
      """
      local register, own = '$REGISTER', '$DATABASE'
      local function has(list, word) return list:find(' ' .. word .. ' ', 1, true) end
      local function keyword(part) return tostring(part):match('^[^%z]*'):upper() end
      local function claimed(field) return real.call('HEXISTS', register, field) == 1 end
      local function claim(field) real.pcall('HSET', register, field, 1) end
      local function about(name) return real.call('COMMAND', 'INFO', name)[1] end
      local function made(sort)
        local names = {}
        for _, field in ipairs(real.call('HKEYS', register)) do
          if field:sub(1, 1) == sort then names[#names + 1] = field:sub(2) end
        end
        return names
      end
      local function listeners(sort, channel)
        if sort == 'p' then return real.call('PUBSUB', 'NUMPAT') end
        return real.call('PUBSUB', sort == 's' and 'SHARDNUMSUB' or 'NUMSUB', channel)[2]
      end
      local function alone(sort, channel)
        return claimed(sort .. channel) or listeners(sort, channel) == 0
      end
      local function namesSeries(key)
        if not about('TS.ADD') then return false end
        local info, found = real.call('INFO', 'keyspace'), false
        info = type(info) == 'table' and info.verbatim_string.string or info
        for number in info:gmatch('db(%d+):') do
          if number ~= own then
            real.call('SELECT', number)
            found = found or real.call('TYPE', key).ok == 'TSDB-TYPE'
            real.call('SELECT', own)
          end
        end
        return found
      end
      local function keysOf(words, info)
        if #words < 7000 then return real.pcall('COMMAND', 'GETKEYS', unpack(words)) end
        if info[4] < 1 then return {err = 'no keys'} end
        local keys = {}
        for i = info[4], info[5] < 0 and #words + info[5] or info[5], info[6] do
          keys[#keys + 1] = words[i + 1]
        end
        return keys
      end
      local function keyed(words, name)
        local info, writes = about(name), true
        if not info then return end
        if keyword(info[1]) ~= name then return '$BEYOND' end
        local keys = keysOf(words, info)
        if keys.err then return not (keys.err:find('Invalid') or keys.err:find('must be')) and '$BEYOND' end
        for _, flag in ipairs(info[3]) do writes = writes and flag.ok ~= 'readonly' end
        for _, key in ipairs(keys) do
          if not claimed('k' .. key) then
            if real.call('EXISTS', key) == 1 then return ', which names a key of somebody else' end
            if writes and namesSeries(key) then
              return ', whose key has the name of a time series in another database'
            end
            if writes then claim('k' .. key) end
          end
        end
      end
      local function objection(words)
        local name, second = keyword(words[1]), keyword(words[2])
        local module = name:match('^([^.]*)%.')
        local sort = ({SUBSCRIBE = 'c', SSUBSCRIBE = 's', PSUBSCRIBE = 'p'})[name]
        if has('$KEYLESS', name) or has('$KEYLESS', name .. '|' .. second) then return end
        if name == 'SELECT' then return second ~= '0' and second ~= own and '$BEYOND' end
        if sort then
          for i = 2, #words do
            local channel = sort == 'p' and '' or words[i]
            if alone(sort, channel) then claim(sort .. channel) end
          end
          return
        end
        if name == 'PUBLISH' or name == 'SPUBLISH' then
          local channel = tostring(words[2])
          local unheard = name == 'SPUBLISH' and alone('s', channel)
            or name == 'PUBLISH' and alone('c', channel) and alone('p', '')
          return not unheard and ', which a subscriber outside the check may hear'
        end
        if own == '0' and has(' FT.AGGREGATE FT.INFO FT.SEARCH ', name) then return end
        for i = 4, name == 'COPY' and #words or 0 do
          if keyword(words[i]) == 'DB' then return '$BEYOND' end
        end
        if has(' FCALL FCALL_RO MIGRATE MOVE TFCALL TFCALLASYNC ', name) then return '$BEYOND' end
        if module and not has(' BF CF CMS JSON TDIGEST TOPK ', module) and not name:find('^FT%.SUG')
          then return '$BEYOND' end
        return keyed(words, name)
      end
      """;

  static final String BEYOND = ", which reaches beyond the database under test";

  private RedisRules() {}

  /** The rules for a database. They expect Redis's own API under the name {@code real}. */
  public static String lua(int database) {
    // Sorted, so that every run leaves the same scripts in the server's cache.
    return LUA.replace("$KEYLESS", KEYLESS.stream().sorted().collect(joining(" ", " ", " ")))
        .replace("$REGISTER", REGISTER)
        .replace("$BEYOND", BEYOND)
        .replace("$DATABASE", Integer.toString(database));
  }

  static boolean isKeyless(Command command) {
    return KEYLESS.contains(command.name())
        || KEYLESS.contains(command.name() + "|" + command.word(1));
  }
}
