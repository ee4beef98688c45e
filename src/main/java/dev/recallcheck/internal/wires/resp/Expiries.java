package dev.recallcheck.internal.wires.resp;

import java.util.regex.Pattern;

/**
 * Moves the absolute expiries in a command from the layer's advanced clock to the server's. {@link
 * ServerClock} has the same rules in Lua, for what a script sends. They cannot serve here too,
 * since Lua takes no command of more than some 7,000 words, and hides a mistake in one from a
 * transaction.
 */
final class Expiries {
  /** Anything else is the server's to judge. */
  private static final Pattern POSITIVE = Pattern.compile("[1-9]\\d{0,17}");

  private Expiries() {}

  static Command shift(Command command, long ahead) {
    if (ahead == 0) {
      return command;
    }
    // Seconds become milliseconds, since the shift need not be whole seconds.
    return switch (command.name()) {
      case "EXPIREAT" -> at(command, 2, 1000, ahead, 0, "PEXPIREAT");
      case "HEXPIREAT" -> at(command, 2, 1000, ahead, 0, "HPEXPIREAT");
      case "PEXPIREAT", "HPEXPIREAT" -> at(command, 2, 1, ahead, 0, command.name());
      case "RESTORE" ->
          command.find("ABSTTL", 4) < 0 ? command : at(command, 2, 1, ahead, 0, "RESTORE");
      case "SET" -> option(command, 3, ahead);
      case "GETEX", "HGETEX", "HSETEX", "INCREX" -> option(command, 2, ahead);
      case "MSETEX" -> option(command, 2 + 2 * count(command, 1), ahead);
      default -> command;
    };
  }

  /** Walks the options, so that a value or a field spelled "EXAT" is left alone. */
  private static Command option(Command command, int from, long ahead) {
    int fieldSize = command.name().equals("HSETEX") ? 2 : 1;
    int index = from;
    while (index < command.size()) {
      String word = command.word(index);
      if (word.equals("EXAT") || word.equals("PXAT")) {
        return at(command, index + 1, word.equals("EXAT") ? 1000 : 1, ahead, index, "PXAT");
      }
      index +=
          switch (word) {
            case "IFEQ", "IFNE", "IFDEQ", "IFDNE" -> 2;
            case "FIELDS" -> 2 + count(command, index + 1) * fieldSize;
            default -> 1;
          };
    }
    return command;
  }

  private static Command at(
      Command command, int index, int unitMillis, long ahead, int unitIndex, String unit) {
    long time = positive(command, index);
    if (time == 0 || time > Long.MAX_VALUE / unitMillis) {
      return command;
    }
    // Zero would be an error to SET and "never" to RESTORE, where "long ago" is meant.
    return command.with(index, Math.max(time * unitMillis - ahead, 1)).with(unitIndex, unit);
  }

  private static int count(Command command, int index) {
    return (int) Math.min(positive(command, index), command.size());
  }

  private static long positive(Command command, int index) {
    String text = command.text(index);
    return POSITIVE.matcher(text).matches() ? Long.parseLong(text) : 0;
  }
}
