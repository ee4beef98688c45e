package dev.recallcheck.internal.wires.resp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.recallcheck.internal.gate.Handling;
import dev.recallcheck.internal.gate.Keywords;
import dev.recallcheck.internal.gate.Problems;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one connection to what the check has made in a numbered database. A command is either
 * refused or turned into exactly one other, so the reply to an EXEC keeps its shape.
 */
final class RedisFence {
  private static final Pattern PLAIN_SETTING =
      Pattern.compile("(?!.*(PASS|AUTH|SECRET|TOKEN|USER|TLS|ACL))[A-Z0-9_-]{1,60}");
  private static final Pattern DENIAL =
      Pattern.compile(
          "(?m)^-.*?(RecallCheck refused \\S{1,64} in a script[a-z, ]*[a-z]|NOPERM .*|ACL failure .*"
              + "|The user executing the script .*)");

  /** Clients try these as they connect, and go on without them. They hold no data. */
  private static final Set<String> INCIDENTAL =
      Keywords.of("ACL CLIENT CLUSTER COMMAND CONFIG HELLO INFO MODULE");

  private final String number;
  private final RespWire.Borrower borrower;
  private final Problems problems;
  private final Scripts scripts;

  /** From the server's digest to the layer's, for scripts loaded by this command or transaction. */
  private Map<String, String> digests = Map.of();

  RedisFence(int database, RespWire.Borrower borrower, Problems problems) {
    this.number = Integer.toString(database);
    this.borrower = borrower;
    this.problems = problems;
    this.scripts = Scripts.of(database);
  }

  /** What is wrong with the command, to follow "refused"; null if it may go. */
  @Nullable String objection(Command command) {
    String why = offence(command);
    if (why == null) {
      return null;
    }
    boolean incidental = INCIDENTAL.contains(command.name());
    String what =
        incidental || command.name().equals("SELECT")
            ? (command.name() + " " + command.word(1)).strip()
            : command.name();
    if (!incidental) {
      borrower.denied("RecallCheck refused " + what + why);
    }
    return what + why;
  }

  private @Nullable String offence(Command command) {
    if (RedisRules.isKeyless(command)) {
      return command.name().equals("CONFIG") && !namesOnlyPlainSettings(command)
          ? " of a secret or a pattern"
          : null;
    }
    try {
      return borrower.claim(command.parts());
    } catch (IOException e) {
      return ", since the server would not say what it touches (" + e.getMessage() + ")";
    }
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
  Handling handle(Command command, boolean inTransaction) {
    if (!inTransaction) {
      digests = Map.of();
    }
    byte[] request = confine(command).encode();
    Map<String, String> loaded = digests;
    return switch (command.name()) {
      case "SCRIPT", "EXEC" ->
          Handling.forward(request, reply -> noteDenial(command, restore(reply, loaded)));
      default ->
          Handling.forward(request, reply -> reply[0] == '-' ? noteDenial(command, reply) : reply);
    };
  }

  private Command confine(Command command) {
    return switch (command.name()) {
      // The connection is logged in already. Selecting its own database again answers OK.
      case "SELECT", "AUTH" -> Command.of("SELECT", number);
      // The guard of a script makes these commands leave out what is not the layer's.
      case "DBSIZE", "FLUSHALL", "FLUSHDB", "KEYS", "RANDOMKEY", "SCAN" ->
          guard(command.inScript(), 1);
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

  private byte[] noteDenial(Command command, byte[] reply) {
    Matcher denial = DENIAL.matcher(new String(reply, ISO_8859_1));
    if (denial.find() && !INCIDENTAL.contains(command.name())) {
      problems.report(denial.group(1));
      borrower.denied(denial.group(1));
    }
    return reply;
  }
}
