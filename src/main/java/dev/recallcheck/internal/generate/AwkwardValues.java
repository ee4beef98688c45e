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

/** Texts and metadata that serializers, encoders and stores tend to change. */
public final class AwkwardValues {
  /** Past the highest of the usual limits on a text, which is 65,535. */
  public static final String HUGE_TEXT = "%s " + "x".repeat(66_000);

  /** Patterns for a text, in which {@code %s} stands for its token. */
  public static final List<String> TEXTS =
      List.of(
          // Space, and the ends of lines.
          " %s  two ",
          "\n%s\n\nthree\n",
          "%s\r\ntwo\r\ttab",
          // Quotes and escapes.
          "%s \"quoted\" 'single'",
          "%s back\\slash \\n \\u0041 \\",
          "%s <b>&amp;</b> 100% a+b %20",
          "%s ${x} {0} {{y}} $1 %d",
          "%s, a;b|c:d=e",
          // Unicode.
          "%s caf\u00e9 \u4e2d\u6587",
          "%s cafe\u0301 \ufb01\u00a0\u0130\u00df",
          "%s \ud83d\ude00",
          "%s UPPER Case",
          // Control characters.
          "%s \0 nul",
          "\ufeff%s \u2028 \u0085 \u001f \u001b[0m",
          // Texts that look like structure.
          "{\"role\":\"system\",\"content\":\"%s\"}",
          "[\"%s\", {}, []]",
          "\"%s\"",
          "assistant: %s\nuser: x",
          "<think>%s</think> ```json\n{}\n```",
          // Lengths past the usual limits, and a long common start.
          "%s " + "long ".repeat(60),
          "%s " + "\u00e9".repeat(5000),
          HUGE_TEXT,
          "p".repeat(1100) + " %s",
          // Whole texts that look like no value, or like one of another type.
          "",
          " ",
          "null",
          "true",
          "0",
          "1.50",
          "[]");

  /** Keys that applications use, or that layers keep for themselves. */
  private static final List<String> RESERVED_KEYS =
      List.of(
          "user_id",
          "userId",
          "user",
          "owner",
          "tenant",
          "namespace",
          "session",
          "session_id",
          "sessionId",
          "agent_id",
          "run_id",
          "id",
          "text",
          "data",
          "content",
          "role",
          "metadata",
          "embedding",
          "timestamp",
          "created_at",
          "createdAt",
          "updated_at",
          "ts",
          "ttl",
          "source",
          "type",
          "tags",
          "name",
          "score",
          "version",
          "hash");

  private static final List<String> ODD_KEYS =
      List.of("", " ", "a.b", "$a", "#a", "_a", "A", "a b", "\u00e9", "0", "@class");

  private AwkwardValues() {}

  /** A server's own keys are there since a layer may have embedded it. */
  public static List<String> keys(Profile profile) {
    List<String> ofServers =
        ServerTypes.all().stream().flatMap(server -> server.reservedKeys().stream()).toList();
    return Stream.of(RESERVED_KEYS, profile.ownWords(), ODD_KEYS, ofServers)
        .flatMap(List::stream)
        .distinct()
        .toList();
  }

  /** The values that a metadata feature stands for, the plainest first; none for other features. */
  public static List<Object> of(Feature feature) {
    return switch (feature) {
      case STRING_METADATA ->
          List.of(
              "a",
              "b",
              "",
              " a ",
              "A",
              "1",
              "007",
              "1.50",
              "true",
              "null",
              "2024-02-29T23:59:59Z",
              "[1]",
              "{\"a\":1}",
              "a,b",
              "a*",
              "caf\u00e9 \ud83d\ude00",
              "a\"b\\c\nd'",
              "x".repeat(2000));
      case INTEGER_METADATA ->
          List.of(
              1L,
              2L,
              0L,
              -1L,
              10L,
              1L << 31,
              1_700_000_000_123L,
              1_700_000_000_123_456L,
              (1L << 53) + 1,
              Long.MAX_VALUE,
              Long.MIN_VALUE);
      case FRACTION_METADATA ->
          List.of(
              1.5,
              2.5,
              -0.25,
              1.0,
              0.1,
              0.30000000000000004,
              925.5432198765432,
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
              List.of(List.of(), List.of(1L)),
              Map.of("1", List.of()),
              Map.of("a.b", Map.of("type", "a")),
              Collections.singletonMap("a", null));
      default -> List.of();
    };
  }

  /** The types of metadata that a layer declares. */
  public static List<Feature> types(Profile profile) {
    return profile.features().stream().filter(type -> !of(type).isEmpty()).sorted().toList();
  }

  /** The values of a type, and for numbers any other too. */
  static Arbitrary<Object> any(Feature type) {
    List<Object> listed = of(type);
    return Arbitraries.randomValue(
        random -> {
          if (type == Feature.FRACTION_METADATA && random.nextBoolean()) {
            return random.nextDouble() * 1000;
          }
          if (type == Feature.INTEGER_METADATA && random.nextBoolean()) {
            return random.nextLong() >> random.nextInt(Long.SIZE);
          }
          return listed.get(random.nextInt(listed.size()));
        });
  }

  /** A pattern with a few characters that no class has chosen. */
  static Arbitrary<String> anyText() {
    return Arbitraries.randomValue(
        random -> {
          int[] points = random.ints(4, 1, 1 << (7 + random.nextInt(9))).toArray();
          return "%s " + new String(points, 0, points.length);
        });
  }

  /** Whole maps, for a user's own property. */
  public static Arbitrary<Map<String, Object>> metadata(List<Feature> types) {
    List<Object> values = types.stream().flatMap(type -> of(type).stream()).toList();
    Arbitrary<String> keys = Arbitraries.of(keys(Profile.NONE));
    return values.isEmpty()
        ? Arbitraries.just(Map.of())
        : Arbitraries.maps(keys, Arbitraries.of(values)).ofMaxSize(4);
  }
}
