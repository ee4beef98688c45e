package dev.recallcheck.internal.generate;

import dev.recallcheck.internal.generate.IdPairs.Pair;
import dev.recallcheck.internal.scenario.Profile;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Tuple;

/** Ids that a careless layer confuses. Independent random ids almost never collide. */
public final class RelatedIds {
  private static final List<String> SEPARATORS =
      Stream.concat(
              Stream.of("", "", "::", "__"),
              ":::__-/.|#,; @=+~\\$%&!*?^}\n\0".chars().mapToObj(Character::toString))
          .toList();

  private static final Map<String, Arbitrary<List<String>>> BY_STEM = new ConcurrentHashMap<>();

  private RelatedIds() {}

  /** Two or three distinct ids with one relation between them. */
  public static Arbitrary<List<String>> families(String stem) {
    return BY_STEM.computeIfAbsent(stem, RelatedIds::listFamilies);
  }

  private static Arbitrary<List<String>> listFamilies(String stem) {
    String one = stem + "1";
    String uuid = "3f2b8c1e-7a4d-4e9b-9c6f-0d5a1b2c3d4";
    List<List<String>> prefixes = List.of(List.of(one, one + "0"), List.of(stem, one, one + "2"));
    List<List<String>> patterns =
        List.of(List.of(one, stem + "*"), List.of(one, "*"), List.of(one, stem + "?"));
    List<List<String>> others = new ArrayList<>();
    others.addAll(beside(one, stem, "[1]", "\\1", "%", "_", ".", ".*", "{1}", "%31", "(1)"));
    others.addAll(beside(one, one, " ", "\n", "\0", "\u200b"));
    others.addAll(beside(one, one, "/", ":", "'", "\"", "/../" + one, "' OR '1'='1", "?x=1", "#x"));
    others.addAll(
        beside(one, one, ":lock", ":meta", ":messages", ":version", ":index", ":1", "_1"));
    for (int limit : List.of(16, 32, 64, 128, 256, 512)) {
      others.add(List.of(stem.repeat(limit) + "1", stem.repeat(limit) + "2"));
    }
    others.addAll(
        List.of(
            List.of(one, " " + one),
            List.of(one, ""),
            List.of(one, "null", "default"),
            List.of(stem + "\u00e9", stem + "e\u0301", stem + "e"),
            List.of(stem + "\u4e00", stem + "\u4e8c", stem + "?"),
            List.of(one, stem + "\uff11"),
            List.of(stem + "\ud83d\ude00", stem + "\ud83d\ude01"),
            List.of("0", "1", "10"),
            List.of("9007199254740992", "9007199254740993"),
            // Equal under the 31-based string hash.
            List.of(stem + "Aa", stem + "BB"),
            List.of(uuid + "e", uuid + "f", uuid.toUpperCase(Locale.ROOT) + "E")));
    List<List<String>> tidied =
        List.of(
            List.of(one, one.toUpperCase(Locale.ROOT)),
            List.of(one, one + " "),
            List.of("1", "01", "1.0"),
            List.of(stem + "-1", stem + "_1", stem + ".1"),
            List.of(stem + ":1", stem + "_1", one),
            List.of(stem + " 1", stem + "+1", stem + "%201"));
    List<Tuple.Tuple2<Integer, List<String>>> weighted = new ArrayList<>();
    for (List<List<String>> group :
        List.of(prefixes, patterns, patterns, tidied, tidied, others, others, others)) {
      group.forEach(family -> weighted.add(Tuple.of(1000 / group.size(), family)));
    }
    return Arbitraries.frequency(weighted);
  }

  /** For each ending, the family of the id and of the start with that ending. */
  private static List<List<String>> beside(String id, String start, String... endings) {
    return Stream.of(endings).map(ending -> List.of(id, start + ending)).toList();
  }

  private static String separator(Chance chance, Profile profile) {
    return !profile.separators().isEmpty() && chance.percent(60)
        ? chance.pick(profile.separators())
        : chance.pick(SEPARATORS);
  }

  /** Pairs of ids that meet if a separator is escaped, but not that which escapes it. */
  static List<Pair> escapedSeparator(Chance chance, Profile profile) {
    String drawn = separator(chance, profile);
    String mark = drawn.isEmpty() ? ":" : drawn.substring(0, 1);
    String plain = "a" + mark + "b";
    String encoded = "a%%%02Xb".formatted((int) mark.charAt(0));
    return switch (chance.between(0, 3)) {
      case 0 -> List.of(new Pair("a\\", "b" + mark + "c"), new Pair(plain + "\\", "c"));
      case 1 -> List.of(new Pair("a" + mark, "b"), new Pair("a", mark + "b"));
      default -> List.of(new Pair(plain, plain), new Pair(encoded, encoded));
    };
  }

  /** Two pairs of ids that are the same once each pair is joined by a separator. */
  static List<Pair> movedSeparator(Chance chance, Profile profile) {
    String separator = separator(chance, profile);
    return chance.percent(70)
        ? List.of(new Pair("a" + separator + "b", "c"), new Pair("a", "b" + separator + "c"))
        : List.of(new Pair("c", "a" + separator + "b"), new Pair("b" + separator + "c", "a"));
  }
}
