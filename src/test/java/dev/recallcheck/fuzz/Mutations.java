package dev.recallcheck.fuzz;

import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Makes inputs that are a few edits away from good ones. */
final class Mutations {
  private static final Pattern WORD = Pattern.compile("[\\w.-]+");
  private static final Pattern NUMBER = Pattern.compile("\\d+");
  private static final List<String> NUMBERS =
      List.of(
          "0 1 -1 -2 007 64 65536 1999999 60000000 2147483647 2147483648 4611686018427387903"
              .concat(
                  " 9223372036854775807 -9223372036854775808 99999999999999999999 1.5 1e9 1e999")
              .split(" "));

  private Mutations() {}

  static String of(Parser parser, Random random) {
    StringBuilder input = new StringBuilder(pick(parser.seeds(), random));
    do {
      edit(input, parser, random);
    } while (random.nextBoolean());
    return input.toString();
  }

  private static void edit(StringBuilder input, Parser parser, Random random) {
    int from = random.nextInt(input.length() + 1);
    int to = Math.min(input.length(), from + random.nextInt(1 << random.nextInt(6)));
    String other = pick(parser.seeds(), random);
    switch (random.nextInt(12)) {
      case 0 ->
          input.replace(from, Math.min(from + 1, to), String.valueOf((char) random.nextInt(256)));
      case 1 -> input.delete(from, to);
      case 2 -> input.setLength(from);
      case 3 -> input.insert(from, input.substring(from, to).repeat(1 << random.nextInt(10)));
      case 4 -> input.insert(from, pick(parser.words(), random));
      case 5 -> input.insert(input.indexOf("\n", from) + 1, other);
      case 6 ->
          input.replace(from, input.length(), other.substring(random.nextInt(other.length())));
      case 7, 8 -> swap(input, NUMBER, pick(NUMBERS, random), random);
      case 9 -> swap(input, WORD, pick(parser.words(), random), random);
      default ->
          WORD.matcher(other)
              .results()
              .skip(random.nextInt(1 + other.length() / 8))
              .findFirst()
              .ifPresent(word -> swap(input, WORD, word.group(), random));
    }
  }

  /** Replaces a whole token, which mostly keeps the syntax and so reaches the rules behind it. */
  private static void swap(StringBuilder input, Pattern token, String with, Random random) {
    List<MatchResult> found = token.matcher(input.toString()).results().toList();
    if (!found.isEmpty()) {
      MatchResult one = pick(found, random);
      input.replace(one.start(), one.end(), with);
    }
  }

  private static <T> T pick(List<T> items, Random random) {
    return items.get(random.nextInt(items.size()));
  }
}
