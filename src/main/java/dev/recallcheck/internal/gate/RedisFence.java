package dev.recallcheck.internal.gate;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one connection inside a numbered database. A command is either refused or turned into
 * exactly one other, so the reply to an EXEC keeps its shape.
 */
final class RedisFence {
  private static final String REASON = ", which reaches beyond the database under test";
  private static final Pattern PLAIN_SETTING =
      Pattern.compile("(?!.*(PASS|AUTH|SECRET|TOKEN|USER|TLS|ACL))[A-Z0-9_-]{1,60}");
  private static final Pattern SCRIPT_REFUSAL =
      Pattern.compile("RecallCheck refused (\\S{1,64} in a script)");

  private final String number;
  private final Set<String> modules;
  private final Scripts scripts;

  /** From the server's digest to the layer's, for scripts loaded by this command or transaction. */
  private Map<String, String> digests = Map.of();

  RedisFence(Fence.RedisDatabase database) {
    this.number = Integer.toString(database.number());
    this.modules = RedisRules.modules(database.number());
    this.scripts = Scripts.of(database.number());
  }

  /** What is wrong with the command, to follow "refused"; null if it may go. */
  @Nullable String objection(Command command) {
    String what = offence(command);
    return what == null ? null : what + REASON;
  }

  private @Nullable String offence(Command command) {
    String name = command.name();
    int dot = name.indexOf('.');
    if (RedisRules.REFUSED.contains(name)
        || (dot >= 0 && !modules.contains(name.substring(0, dot)))) {
      return name;
    }
    Set<String> allowed = RedisRules.SUBCOMMANDS.get(name);
    if (allowed != null && !allowed.contains(command.word(1))) {
      return (name + " " + command.word(1)).strip();
    }
    return switch (name) {
      case "SELECT" ->
          command.text(1).equals("0") || command.text(1).equals(number)
              ? null
              : "SELECT " + command.word(1);
      case "COPY" -> command.find("DB", 3) < 0 ? null : "COPY with DB";
      case "CONFIG" -> namesOnlyPlainSettings(command) ? null : "CONFIG GET of a secret or pattern";
      default -> null;
    };
  }

  private static boolean namesOnlyPlainSettings(Command command) {
    for (int i = 2; i < command.size(); i++) {
      if (!PLAIN_SETTING.matcher(command.word(i)).matches()) {
        return false;
      }
    }
    return true;
  }

  /** Serves a command to which there is no objection. */
  Relay relay(Command command, boolean inTransaction, Meter meter) {
    if (!inTransaction) {
      digests = Map.of();
    }
    byte[] request = confine(command).encode();
    Map<String, String> loaded = digests;
    return switch (command.name()) {
      case "EVAL", "EVAL_RO", "EVALSHA", "EVALSHA_RO" ->
          Relay.forward(request, reply -> reply[0] == '-' ? noteRefusal(reply, meter) : reply);
      case "SCRIPT", "EXEC" ->
          Relay.forward(request, reply -> noteRefusal(restore(reply, loaded), meter));
      default -> Relay.forward(request);
    };
  }

  private Command confine(Command command) {
    return switch (command.name()) {
      // The connection is logged in already. Selecting its own database again answers OK.
      case "SELECT", "AUTH" -> Command.of("SELECT", number);
      case "FLUSHALL" -> command.with(0, "FLUSHDB");
      case "HELLO" -> withoutAuth(command);
      case "EVAL", "EVAL_RO" -> guard(command, 1);
      case "EVALSHA", "EVALSHA_RO" -> translate(command, 1, 2);
      case "SCRIPT" ->
          command.word(1).equals("LOAD") ? load(command) : translate(command, 2, command.size());
      default -> command;
    };
  }

  private static Command withoutAuth(Command hello) {
    Command rest = hello;
    int index = 2;
    while (index < rest.size()) {
      if (rest.word(index).equals("AUTH")) {
        rest = rest.without(index, 3);
      } else {
        index += rest.word(index).equals("SETNAME") ? 2 : 1;
      }
    }
    return rest;
  }

  private Command guard(Command command, int index) {
    return index < command.size()
        ? command.with(index, scripts.guard(command.bytes(index)))
        : command;
  }

  private Command load(Command command) {
    Command guarded = guard(command, 2);
    if (command.size() > 2) {
      // A copy, since the reply thread may be reading the old one.
      Map<String, String> more = new HashMap<>(digests);
      more.put(Scripts.digest(guarded.bytes(2)), Scripts.digest(command.bytes(2)));
      digests = more;
    }
    return guarded;
  }

  private Command translate(Command command, int from, int to) {
    Command translated = command;
    for (int i = from; i < Math.min(to, command.size()); i++) {
      translated = translated.with(i, scripts.guardedDigest(command.text(i)));
    }
    return translated;
  }

  private static byte[] restore(byte[] reply, Map<String, String> digests) {
    String text = new String(reply, ISO_8859_1);
    for (Map.Entry<String, String> digest : digests.entrySet()) {
      text = text.replace(digest.getKey(), digest.getValue());
    }
    return text.getBytes(ISO_8859_1);
  }

  private static byte[] noteRefusal(byte[] reply, Meter meter) {
    Matcher refusal = SCRIPT_REFUSAL.matcher(new String(reply, ISO_8859_1));
    if (refusal.find()) {
      meter.report("the gate refused " + refusal.group(1) + REASON);
    }
    return reply;
  }
}
