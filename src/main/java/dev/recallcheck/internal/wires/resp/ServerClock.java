package dev.recallcheck.internal.wires.resp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.recallcheck.internal.LruMap;
import dev.recallcheck.internal.gate.ClockShift;
import dev.recallcheck.internal.gate.Keywords;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Makes Redis's own clock seem to have moved: in what it tells of the time, in the ids of stream
 * entries, and in all that a script does with time. Only the server knows its time when a command
 * runs, so the work is done there, by Lua in front of the layer's script or around its command.
 */
final class ServerClock {
  private static final Set<String> RUN_SCRIPTS = Keywords.of("EVAL EVAL_RO EVALSHA EVALSHA_RO");
  private static final Set<String> TELL_TIME =
      Keywords.of("TIME EXPIRETIME PEXPIRETIME HEXPIRETIME HPEXPIRETIME");

  /** Lua cannot unpack many more. */
  private static final int MOST_ARGUMENTS = 7000;

  private static final String TIME_WORDS =
      "(?i)['\"](TIME|XADD|H?P?EXPIRE(AT|TIME)|[EP]XAT|ABSTTL)['\"]";
  private static final Pattern USES_TIME = Pattern.compile(TIME_WORDS);

  /** A script may also be told what to call. */
  private static final Pattern MAY_USE_TIME =
      Pattern.compile(TIME_WORDS + "|call\\s*\\(\\s*[^'\"\\s]");

  /** By its digest, each script that may use the time, and "" for each that does not. */
  private static final Map<String, String> SCRIPTS = LruMap.create();

  /**
   * The shift comes as a last argument, so that the server caches one script for all shifts. This
   * goes on one line, which keeps the line numbers in a script's errors right.
   */
  private static final String SHIFTED =
      """
      local redis = (function(real, ahead)
        local function digits(number) return string.format('%.0f', number) end
        local function word(part) return string.upper(tostring(part)) end
        local function now()
          local time = real.call('TIME')
          return time[1] * 1000000 + time[2] + ahead * 1000
        end
        local function earlier(args, at, unit, named, name)
          local time = tonumber(args[at])
          if time and time > 0 and time % 1 == 0 and time * unit < 2 ^ 53 then
            args[at], args[named] = digits(math.max(time * unit - ahead, 1)), name
          end
        end
        local function later(time, unit, up)
          if type(time) == 'table' then
            for i, each in ipairs(time) do time[i] = later(each, unit, up) end
          end
          if type(time) ~= 'number' or time < 0 then return time end
          return math.floor((time + ahead + up) / unit)
        end
        local options = {SET = 4, GETEX = 3, HGETEX = 3, HSETEX = 3, INCREX = 3}
        local skips = {IFEQ = 2, IFNE = 2, IFDEQ = 2, IFDNE = 2, NOMKSTREAM = 1, KEEPREF = 1,
          DELREF = 1, ACKED = 1, MAXLEN = 2, MINID = 2, LIMIT = 2}
        local function option(args, name, at)
          while args[at] do
            local each = word(args[at])
            if each == 'EXAT' or each == 'PXAT' then
              return earlier(args, at + 1, each == 'EXAT' and 1000 or 1, at, 'PXAT')
            end
            local fields = each == 'FIELDS' and math.max(tonumber(args[at + 1]) or 0, 0)
            at = at + (fields and 2 + fields * (name == 'HSETEX' and 2 or 1) or skips[each] or 1)
          end
        end
        local function added(args)
          local at = 3
          while skips[word(args[at])] do
            local signed = args[at + 1] == '~' or args[at + 1] == '='
            at = at + skips[word(args[at])] + (signed and 1 or 0)
          end
          if args[at] ~= '*' then return nil end
          args[at] = digits(math.floor(now() / 1000)) .. '-0'
          local id = real.pcall(unpack(args))
          args[at] = '*'
          return type(id) == 'string' and id
        end
        local function shifted(call)
          return function(...)
            local args, name = {...}, word((...))
            local hash, millis, ending = string.match(name, '^(H?)(P?)EXPIRE(%u+)$')
            local unit = millis == 'P' and 1 or 1000
            if name == 'TIME' and #args == 1 then
              local micros = now()
              return {digits(math.floor(micros / 1000000)), digits(micros % 1000000)}
            elseif ending == 'TIME' then
              args[1] = hash .. 'PEXPIRETIME'
              return later(call(unpack(args)), unit, hash == 'H' and unit - 1 or unit / 2)
            elseif ending == 'AT' then earlier(args, 3, unit, 1, hash .. 'PEXPIREAT')
            elseif options[name] then option(args, name, options[name])
            elseif name == 'MSETEX' then option(args, name, 3 + 2 * (tonumber(args[2]) or 0))
            elseif name == 'RESTORE' then
              for at = 5, #args do
                if word(args[at]) == 'ABSTTL' then earlier(args, 3, 1, 1, name) end
              end
            elseif name == 'XADD' then return added(args) or call(...)
            else return call(...) end
            return call(unpack(args))
          end
        end
        return setmetatable({call = shifted(real.call), pcall = shifted(real.pcall)}, {__index = real})
      end)(redis, tonumber(table.remove(ARGV)));
      local server = redis;
      """
          .replaceAll("\\s+", " ");

  private ServerClock() {}

  /** The command as the server must get it. Every command passes here, so scripts become known. */
  static Command shift(Command command, ClockShift shift) {
    long ahead = shift.millis();
    String name = command.name();
    if (name.equals("FUNCTION") && USES_TIME.matcher(command.text(command.size() - 1)).find()) {
      shift.unreachable();
    } else if (name.equals("SCRIPT") && command.word(1).equals("LOAD") && command.size() == 3) {
      remember(command.bytes(2));
    } else if (RUN_SCRIPTS.contains(name) && command.size() > 2) {
      return script(command, ahead);
    }
    boolean adds = name.equals("XADD") && command.size() < MOST_ARGUMENTS;
    if (ahead == 0 || !(adds || TELL_TIME.contains(name))) {
      return Expiries.shift(command, ahead);
    }
    Command eval = command.size() > 1 ? command.inScript(command.bytes(1)) : command.inScript();
    return shifted(eval, eval.text(1), ahead);
  }

  private static String remember(byte[] script) {
    String text = new String(script, ISO_8859_1);
    return SCRIPTS.computeIfAbsent(
        Scripts.digest(script), digest -> MAY_USE_TIME.matcher(text).find() ? text : "");
  }

  private static Command script(Command command, long ahead) {
    String script =
        command.name().contains("SHA")
            ? SCRIPTS.get(command.text(1).toLowerCase(Locale.ROOT))
            : remember(command.bytes(1));
    if (ahead == 0 || "".equals(script)) {
      return command;
    }
    // The answer to an unknown digest is NOSCRIPT, upon which the layer sends the text.
    return script == null
        ? command.with(1, Scripts.NO_SUCH_SCRIPT)
        : shifted(command.with(0, command.name().replace("SHA", "")), script, ahead);
  }

  private static Command shifted(Command eval, String script, long ahead) {
    return eval.with(1, Scripts.prefixed(SHIFTED.getBytes(ISO_8859_1), script))
        .replace(eval.size(), 0, ahead);
  }
}
