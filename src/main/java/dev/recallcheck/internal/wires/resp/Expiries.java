package dev.recallcheck.internal.wires.resp;

/** Moves the absolute expiries in a command from the layer's advanced clock to the server's. */
final class Expiries {
  private Expiries() {}

  static Command shift(Command command, long offsetMillis) {
    if (offsetMillis == 0) {
      return command;
    }
    // Seconds become milliseconds, since the offset need not be whole seconds.
    return switch (command.name()) {
      case "EXPIREAT" -> at(command, 2, 1000, offsetMillis, 0, "PEXPIREAT");
      case "HEXPIREAT" -> at(command, 2, 1000, offsetMillis, 0, "HPEXPIREAT");
      case "PEXPIREAT", "HPEXPIREAT" -> at(command, 2, 1, offsetMillis, 0, command.name());
      case "RESTORE" ->
          command.find("ABSTTL", 4) < 0 ? command : at(command, 2, 1, offsetMillis, 0, "RESTORE");
      case "SET" -> option(command, 3, offsetMillis);
      case "GETEX", "HGETEX", "HSETEX", "INCREX" -> option(command, 2, offsetMillis);
      case "MSETEX" -> {
        long pairs = positive(command, 1);
        yield pairs == 0 || pairs > command.size()
            ? command
            : option(command, 2 + 2 * (int) pairs, offsetMillis);
      }
      default -> command;
    };
  }

  /** Walks the options, so that a value or a field spelled "EXAT" is left alone. */
  private static Command option(Command command, int from, long offsetMillis) {
    int index = from;
    while (index < command.size()) {
      String word = command.word(index);
      if (word.equals("EXAT") || word.equals("PXAT")) {
        return at(command, index + 1, word.equals("EXAT") ? 1000 : 1, offsetMillis, index, "PXAT");
      }
      index +=
          switch (word) {
            case "IFEQ", "IFNE", "IFDEQ", "IFDNE" -> 2;
            case "FIELDS" -> {
              int fields = (int) Math.min(positive(command, index + 1), command.size());
              yield 2 + fields * (command.name().equals("HSETEX") ? 2 : 1);
            }
            default -> 1;
          };
    }
    return command;
  }

  private static Command at(
      Command command, int index, int unitMillis, long offsetMillis, int unitIndex, String unit) {
    long time = positive(command, index);
    if (time == 0) {
      return command;
    }
    try {
      long millis = Math.subtractExact(Math.multiplyExact(time, unitMillis), offsetMillis);
      // Zero would be an error to SET and "never" to RESTORE, where "long ago" is meant.
      return command.with(index, Long.toString(Math.max(millis, 1))).with(unitIndex, unit);
    } catch (ArithmeticException e) {
      return command;
    }
  }

  /** 0 for anything but a positive integer, which is then the server's to judge. */
  private static long positive(Command command, int index) {
    try {
      long number = Long.parseLong(command.text(index));
      return number > 0 && Long.toString(number).equals(command.text(index)) ? number : 0;
    } catch (NumberFormatException e) {
      return 0;
    }
  }
}
