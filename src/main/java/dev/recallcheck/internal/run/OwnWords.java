package dev.recallcheck.internal.run;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the words that a layer adds to its requests, such as field names and parts of keys. */
final class OwnWords {
  private static final int MOST = 24;

  private static final Pattern JSON_KEY =
      Pattern.compile("\"([A-Za-z_][\\w:.-]{0,31})\\\\?\"\\s*:");

  /** A key or a field name, as against a script, a document or binary data. */
  private static final Pattern NAME = Pattern.compile("[!-~]+");

  /** Hashes and random ids, whose letters would spell other words in every check. */
  private static final Pattern NOISE = Pattern.compile("(?=[\\w+/=-]*\\d)[\\w+/=-]{16,}");

  private static final Pattern WORD =
      Pattern.compile("(?<!\\w)(?![a-f]+(?!\\w))[a-z_][A-Za-z_]{2,31}(?!\\w)");

  private OwnWords() {}

  /** In the order of their first use. The ids of the probe all have "probe" in them. */
  static List<String> in(Run probe) {
    return probe
        .sentToServers()
        .flatMap(sent -> sent.values().stream())
        .flatMap(value -> in(NOISE.matcher(value.replace(probe.namespace(), ":")).replaceAll(":")))
        .filter(word -> !word.contains("probe"))
        .distinct()
        .limit(MOST)
        .toList();
  }

  private static Stream<String> in(String value) {
    Stream<String> keys = JSON_KEY.matcher(value).results().map(match -> match.group(1));
    return NAME.matcher(value).matches()
        ? Stream.concat(keys, WORD.matcher(value).results().map(MatchResult::group))
        : keys;
  }
}
