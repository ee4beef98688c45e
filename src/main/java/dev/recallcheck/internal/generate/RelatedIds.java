package dev.recallcheck.internal.generate;

import dev.recallcheck.internal.scenario.Profile;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;

/** Ids that a careless layer confuses. Independent random ids almost never collide. */
public final class RelatedIds {
  private static final List<String> SEPARATORS =
      List.of("", ":", "::", "_", "__", "-", "/", ".", "|", "#", ",", " ");

  private RelatedIds() {}

  /** For a user's own property. */
  public static Arbitrary<List<String>> families(String stem) {
    return Arbitraries.of(families(stem, Profile.NONE));
  }

  /**
   * Each is a few distinct ids with one relation between them. Where that goes one way, as a
   * pattern's does, the last id is the one that may reach the others.
   */
  public static List<List<String>> families(String stem, Profile profile) {
    String one = stem + "1";
    List<List<String>> all = new ArrayList<>();
    // One id is a part of the other.
    Stream.of(one + "0", "x" + one, one + "." + one)
        .forEach(longer -> all.add(List.of(longer, one)));
    marks(profile).forEach(mark -> all.add(List.of(one + mark + "x", one)));
    // A pattern, or a part of a query or a path.
    all.addAll(beside(one, stem, "*", "?", "[1]", "\\1", "%", "_", ".", ".*", "{1}", "(1)", "%31"));
    all.addAll(
        beside(one, one, "|x", ",x", " x", "-x", "'", "\"", "' OR '1'='1", "/", "?x=1", "#x"));
    all.addAll(beside(one, "", "*", "x/../" + one));
    // Ids that are the same once they are tidied.
    all.addAll(beside(one, one, " ", "\n", "\0", "\u200b", ":", "\\"));
    all.addAll(beside(one, "", " " + one, one.toUpperCase(Locale.ROOT), stem + "\uff11"));
    all.add(List.of(stem + "-1", stem + "_1", stem + ".1", stem + ":1", stem + "/1", one));
    all.add(List.of(stem + " 1", stem + "+1", stem + "%201"));
    all.add(List.of(stem + "\u00e9", stem + "e\u0301", stem + "e"));
    all.add(List.of(stem + "\u4e00", stem + "\u4e8c", stem + "?"));
    all.add(List.of(stem + "\ud83d\ude00", stem + "\ud83d\ude01"));
    // Ids that are the same as sets of words, or under the 31-based string hash.
    all.add(List.of(stem + "a." + stem + "b", stem + "b." + stem + "a"));
    all.add(List.of(stem + "Aa", stem + "BB"));
    // Ids that are taken for something else.
    all.addAll(beside(one, "", "", "0"));
    all.add(List.of(one, "null", "None", "default"));
    all.add(List.of("1", "01", "1.0", "1e0"));
    all.add(List.of("9007199254740992", "9007199254740993"));
    String uuid = "3f2b8c1e-7a4d-4e9b-9c6f-0d5a1b2c3d4";
    all.add(List.of(uuid + "e", uuid + "f", uuid.toUpperCase(Locale.ROOT) + "E"));
    // Ids that are cut. A layer may refuse the longer ones, and yet cut the shorter.
    for (int length : List.of(24, 48, 100, 300, 600)) {
      String start = stem + "x".repeat(length);
      all.add(List.of(start + "1", start + "2"));
    }
    return all;
  }

  /** For each ending, the family of the id and of the start with that ending. */
  private static List<List<String>> beside(String id, String start, String... endings) {
    return Stream.of(endings).map(ending -> List.of(id, start + ending)).toList();
  }

  /** Ids whose keys may be one that the layer keeps for the last, and names with this word. */
  public static List<String> withWord(String stem, String word, Profile profile) {
    List<String> ids = new ArrayList<>();
    marks(profile).forEach(mark -> ids.addAll(List.of(stem + mark + word, word + mark + stem)));
    ids.addAll(List.of(word, stem));
    return ids;
  }

  /** Each is two pairs of ids, as four in a row, that are the same once each pair is joined. */
  public static List<List<String>> joined(String stem, Profile profile) {
    String a = stem + "a";
    String b = stem + "b";
    String c = stem + "c";
    List<List<String>> all = new ArrayList<>(List.of(List.of(a, b, b, a)));
    Stream.concat(profile.separators().stream(), SEPARATORS.stream())
        .distinct()
        .forEach(between -> all.add(List.of(a + between + b, c, a, b + between + c)));
    // A separator is escaped, but not that which escapes it.
    for (String mark : marks(profile)) {
      String encoded = a + "%%%02X".formatted((int) mark.charAt(0)) + b;
      all.add(List.of(a + "\\", b + mark + c, a + mark + b + "\\", c));
      all.add(List.of(a + mark, b, a, mark + b));
      all.add(List.of(a + mark + b, c, encoded, c));
    }
    return all;
  }

  /** The characters that the layer's separators begin with, and then the usual one. */
  private static List<String> marks(Profile profile) {
    Stream<String> own = profile.separators().stream().map(between -> between.substring(0, 1));
    return Stream.concat(own, Stream.of(":")).distinct().toList();
  }
}
