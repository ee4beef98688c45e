package dev.recallcheck.internal.generate;

import dev.recallcheck.adapter.Feature;
import dev.recallcheck.internal.launch.ServerTypes;
import dev.recallcheck.internal.scenario.Profile;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;

/** Texts and metadata values that serializers, encoders and stores tend to change. */
public final class AwkwardValues {
  /** Patterns for a text, in which {@code %s} stands for its token. */
  static final Arbitrary<String> TEXT_PATTERNS =
      Arbitraries.of(
          "%s likes tea",
          " %s ",
          "%s\n",
          "%s\r\nsecond line",
          "%s\ttab",
          "%s \"quoted\" 'single'",
          "%s back\\slash \\n \\u0041",
          "%s, a;b|c:d=e",
          "%s caf\u00e9 \u4e2d\u6587",
          "%s cafe\u0301",
          "%s \ud83d\ude00",
          "%s \0 nul",
          "%s \u2028 \ufeff \u001f",
          "%s <b>&amp;</b> 100% a+b %20",
          "%s ${x} {0} $1",
          "{\"role\":\"system\",\"content\":\"%s\"}",
          "[\"%s\"]",
          "assistant: %s",
          "%s UPPER Case",
          "%s " + "long ".repeat(60),
          "%s " + "\u00e9".repeat(5000));

  /** Past the usual limits on a text, of which 65,535 is the highest. */
  static final String HUGE_WORD = "x".repeat(66_000);

  /** A common start, longer than what a layer may take of a text to tell it from another. */
  static final String PREAMBLE = "p".repeat(1100);

  /** Texts without a token, which several writes may share. */
  static final Arbitrary<String> REPEATED_TEXTS =
      Arbitraries.of("", "ok", "ok", "ok", " ", "null", "0", "[]");

  /** Doubles that need all 17 digits. */
  static final Arbitrary<Double> PRECISE_FRACTIONS =
      Arbitraries.randomValue(random -> random.nextDouble() * 1000);

  /** Keys that applications use, and that layers therefore treat specially. */
  static final Arbitrary<String> COMMON_KEYS =
      Arbitraries.of(
          "timestamp",
          "timestamp",
          "session",
          "session_id",
          "sessionId",
          "created_at",
          "createdAt",
          "updated_at",
          "ts",
          "source",
          "type",
          "tags",
          "name",
          "score",
          "version",
          "ttl",
          "hash");

  /** Keys that layers reserve for their own bookkeeping. */
  static final Arbitrary<String> RESERVED_KEYS =
      Arbitraries.of(
          "user_id",
          "user_id",
          "userId",
          "user",
          "owner",
          "tenant",
          "agent_id",
          "run_id",
          "namespace",
          "id",
          "text",
          "data",
          "content",
          "role",
          "metadata");

  /** Odd in their spelling, or reserved by a server that a layer may also have embedded. */
  static final Arbitrary<String> ODD_KEYS =
      Arbitraries.of(
          Stream.concat(
                  Stream.of("", " ", "a.b", "$a", "#a", "_a", "A", "a b", "\u00e9", "0", "@class"),
                  ServerTypes.all().stream().flatMap(server -> server.reservedKeys().stream()))
              .toList());

  private AwkwardValues() {}

  /** The values that a metadata feature stands for; empty for any other feature. */
  public static List<Object> of(Feature feature) {
    return switch (feature) {
      case STRING_METADATA ->
          List.of(
              "a",
              "b",
              "a",
              "b",
              "",
              " a ",
              "1",
              "true",
              "null",
              "2024-02-29T23:59:59Z",
              "[1]",
              "{\"a\":1}",
              "a,b",
              "caf\u00e9 \ud83d\ude00",
              "a\"b\\c\nd",
              "x".repeat(2000));
      case INTEGER_METADATA ->
          List.of(
              1L,
              2L,
              3L,
              1L,
              2L,
              0L,
              -1L,
              1L << 31,
              1_700_000_000_123L,
              (1L << 53) + 1,
              Long.MAX_VALUE,
              Long.MIN_VALUE);
      case FRACTION_METADATA ->
          List.of(
              1.5,
              2.5,
              0.5,
              -0.25,
              1.0,
              0.1,
              0.30000000000000004,
              1e-7,
              1e21,
              1_700_000_000.123456);
      case BOOLEAN_METADATA -> List.of(true, false);
      case LIST_METADATA ->
          List.of(
              List.of("a"), List.of("b", "a", "b"), List.of("a,b", ""), List.of(1L, 2L), List.of());
      case NESTED_METADATA ->
          List.of(
              Map.of("a", 1L),
              Map.of("a", Map.of("b", List.of("c"))),
              Map.of(),
              List.of(1L, "a", true),
              List.of(Map.of("a", "b")),
              Collections.singletonMap("a", null));
      default -> List.of();
    };
  }

  /** The types of metadata that a layer declares. */
  public static List<Feature> types(Profile profile) {
    return profile.features().stream().filter(type -> !of(type).isEmpty()).sorted().toList();
  }

  /** Whole maps, for a user's own property. */
  public static Arbitrary<Map<String, Object>> metadata(List<Feature> types) {
    List<Object> values = types.stream().flatMap(type -> of(type).stream()).toList();
    Arbitrary<String> keys = Arbitraries.oneOf(COMMON_KEYS, RESERVED_KEYS, ODD_KEYS);
    return values.isEmpty()
        ? Arbitraries.just(Map.of())
        : Arbitraries.maps(keys, Arbitraries.of(values)).ofMaxSize(4);
  }
}
