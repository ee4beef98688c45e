package dev.recallcheck.internal.wires.resp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import dev.recallcheck.internal.gate.Handling;
import dev.recallcheck.internal.gate.Keywords;
import dev.recallcheck.internal.gate.Problems;
import java.io.IOException;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one connection to what the check has made in a numbered database. A command is either
 * refused or turned into exactly one other, so the reply to an EXEC keeps its shape.
 */
record RedisFence(int database, RespWire.Borrower borrower, Problems problems) {
  private static final Pattern PLAIN_SETTING =
      Pattern.compile("(?!.*(PASS|AUTH|SECRET|TOKEN|USER|TLS|ACL))[A-Z0-9_-]{1,60}");
  private static final Pattern DENIAL =
      Pattern.compile(
          "(?m)^-.*?(RecallCheck refused \\S{1,64} in a script[a-z, ]*[a-z]|NOPERM .*|ACL failure .*"
              + "|The user executing the script .*)");

  /** Clients try these as they connect, and go on without them. They hold no data. */
  private static final Set<String> INCIDENTAL =
      Keywords.of("ACL CLIENT CLUSTER COMMAND CONFIG HELLO INFO MODULE");

  /** What is wrong with the command, to follow "refused"; null if it may go. */
  @Nullable String objection(Command command) {
    String why = offence(command);
    if (why == null) {
      return null;
    }
    boolean incidental = INCIDENTAL.contains(command.name());
    boolean twoWords = incidental || command.name().equals("SELECT");
    String what = command.words(0).limit(twoWords ? 2 : 1).collect(joining(" ")).strip() + why;
    if (!incidental) {
      borrower.denied("RecallCheck refused " + what);
    }
    return what;
  }

  private @Nullable String offence(Command command) {
    if (RedisRules.isKeyless(command)) {
      boolean plain =
          !command.name().equals("CONFIG")
              || command.words(2).allMatch(PLAIN_SETTING.asMatchPredicate());
      return plain ? null : " of a secret or a pattern";
    }
    try {
      return borrower.claim(command.parts());
    } catch (IOException e) {
      return ", since the server would not say what it touches (" + e.getMessage() + ")";
    }
  }

  /** Serves a command to which there is no objection. */
  Handling handle(Command command) {
    byte[] request = confine(command).encode();
    if (command.name().equals("SCRIPT") || command.name().equals("EXEC")) {
      Scripts scripts = Scripts.of(database);
      return Handling.forward(request, reply -> noteDenial(command, scripts.restore(reply)));
    }
    return Handling.forward(request, reply -> reply[0] == '-' ? noteDenial(command, reply) : reply);
  }

  private Command confine(Command command) {
    return switch (command.name()) {
      // The connection is logged in already. Selecting its own database again answers OK.
      case "SELECT", "AUTH" -> Command.of("SELECT", database);
      // The guard of a script makes these commands leave out what is not the layer's.
      case "DBSIZE", "FLUSHALL", "FLUSHDB", "KEYS", "RANDOMKEY", "SCAN" ->
          guard(command.inScript(), 1);
      case "HELLO" -> withoutAuth(command);
      case "EVAL", "EVAL_RO" -> guard(command, 1);
      case "EVALSHA", "EVALSHA_RO" -> translate(command, 1, 2);
      case "SCRIPT" ->
          command.word(1).equals("LOAD")
              ? guard(command, 2)
              : translate(command, 2, command.size());
      default -> command;
    };
  }

  private static Command withoutAuth(Command hello) {
    Command rest = hello;
    int index = 2;
    while (index < rest.size()) {
      if (rest.word(index).equals("AUTH")) {
        rest = rest.replace(index, 3);
      } else {
        index += rest.word(index).equals("SETNAME") ? 2 : 1;
      }
    }
    return rest;
  }

  private Command guard(Command command, int index) {
    return index < command.size()
        ? command.with(index, Scripts.of(database).guard(command.bytes(index)))
        : command;
  }

  private Command translate(Command command, int from, int to) {
    Command translated = command;
    for (int i = from; i < Math.min(to, command.size()); i++) {
      translated = translated.with(i, Scripts.of(database).guardedDigest(command.text(i)));
    }
    return translated;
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
