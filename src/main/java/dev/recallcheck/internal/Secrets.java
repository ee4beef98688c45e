package dev.recallcheck.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Hides passwords and tokens: those that we were given, and those that the text marks as such. */
public final class Secrets {
  public static final String HIDDEN = "***";

  private static final int SHORTEST = 4;
  private static final int SHORTEST_PART = 6;
  private static final String NAME =
      "(?:" + SecretShapes.WORD + "[\\w-]{0,40}|(?-i:_KEY|_PASS|_PWD))";

  /** In each, %s is a {@link #NAME}, the first group stays and the rest is the secret. */
  private static final List<Pattern> PLACES =
      Stream.of(
              // Bounded, or a long line of many URLs would take quadratic time.
              "(://)\\S{0,8192}(?=@)",
              // JSON or a Python dict, perhaps inside another string, and perhaps cut off.
              "(%s\\\\{0,7}[\"']?\\s?[:=]\\s?(\\\\{0,7}[\"'])).*?(?=(?<!\\\\)\\2|$)",
              "(%s=|[?&](?:key|auth|sig)=)(?!\\\\*[\"'])[^\\s&]+?(?=[\"']?(?:[\\s&]|$)|[\"'][,)}])",
              "(%s: (?:(?:bearer|basic|token) )?|\\bbearer )[^\\s\"',]{4,}+(?<!bearer|basic|token)",
              "(\\b)sk-[\\w-]{16,}")
          .map(place -> Pattern.compile("(?i)" + place.formatted(NAME)))
          .toList();

  /** What a key looks like, wherever the layer has it from. */
  private static final Pattern KEY = SecretShapes.mixedRun(24);

  /** Longest first, since one may hold another. Each pattern has its secret as the first group. */
  private static final Map<String, Pattern> GIVEN =
      new ConcurrentSkipListMap<>(
          Comparator.comparingInt(String::length).reversed().thenComparing(String::compareTo));

  /** The variable from which a shell can get a secret again. */
  private static final Map<String, String> VARIABLES = new ConcurrentHashMap<>();

  static {
    System.getenv().forEach(Secrets::rememberVariable);
    System.getProperties().stringPropertyNames().stream()
        .filter(SecretShapes::namesSecret)
        .filter(name -> SecretShapes.inVariable(name, System.getProperty(name, "")))
        .forEach(name -> rememberSurely(System.getProperty(name, "")));
  }

  private Secrets() {}

  static void rememberVariable(String name, String value) {
    rememberInside(value);
    if (SecretShapes.inVariable(name, value)) {
      rememberSurely(value);
      if (name.matches("[A-Za-z_]\\w*") && !value.contains("'")) {
        VARIABLES.putIfAbsent(value, name);
      }
    }
  }

  /**
   * From now on it is hidden even where a server, a layer or a tool repeats it unmarked, unless it
   * is an ordinary word or number.
   */
  public static void remember(String secret) {
    if (!SecretShapes.isOrdinary(secret)) {
      rememberSurely(secret);
    }
  }

  /** Remembers the secrets that a URL or another long value holds. */
  public static void rememberInside(String value) {
    SecretShapes.inside(value).forEach(Secrets::remember);
  }

  /** Remembers even an ordinary word, and the forms in which a message may quote it. */
  public static void rememberSurely(String secret) {
    String escaped = secret.replace("\\", "\\\\").replace("\n", "\\n");
    Stream.of(
            secret.strip(),
            secret,
            escaped.replace("\"", "\\\""),
            escaped.replace("'", "\\'"),
            URLEncoder.encode(secret, UTF_8),
            URLEncoder.encode(secret, UTF_8).replace("+", "%20"))
        .filter(form -> form.length() >= SHORTEST)
        .forEach(form -> GIVEN.computeIfAbsent(form, Secrets::finder));
  }

  /** It takes the word around it too, which may be a longer secret that we were not given. */
  private static Pattern finder(String secret) {
    String around =
        SecretShapes.isDistinctive(secret)
            ? "\\w{0,256}(%s)\\w*"
            : "(?<!\\p{Alnum})(%s)(?!\\p{Alnum})";
    return Pattern.compile(around.formatted(Pattern.quote(secret)));
  }

  public static String hide(String text) {
    // A secret that is a word, such as "password", may be what marks another.
    return hideGiven(hideMarked(hideGiven(text, secret -> !secret.matches("\\p{L}{1,15}"))));
  }

  /** The same, but a variable's value gives way to what {@code reference} makes of its name. */
  public static String hide(String text, UnaryOperator<String> reference) {
    for (Map.Entry<String, Pattern> given : GIVEN.entrySet()) {
      String variable = VARIABLES.get(given.getKey());
      Matcher match = given.getValue().matcher(text);
      if (variable != null && match.find()) {
        return hide(text.substring(0, match.start(1)), reference)
            + reference.apply(variable)
            + hide(text.substring(match.end(1)), reference);
      }
    }
    return hide(text);
  }

  /** The variable that holds this secret. */
  public static Optional<String> variableOf(String secret) {
    return Optional.ofNullable(VARIABLES.get(secret));
  }

  /** An error may also quote a key that the layer has read from a file. */
  public static String hideInError(String message) {
    return KEY.matcher(hide(message)).replaceAll(HIDDEN);
  }

  /** Hides only what we were given, so it suits the data that a layer returns. */
  public static String hideGiven(String text) {
    return hideGiven(text, secret -> true);
  }

  private static String hideGiven(String text, Predicate<String> chosen) {
    String safe = text;
    for (Map.Entry<String, Pattern> given : GIVEN.entrySet()) {
      if (safe.contains(given.getKey()) && chosen.test(given.getKey())) {
        safe = given.getValue().matcher(safe).replaceAll(HIDDEN);
      }
    }
    return safe.contains("...") ? hideCutOff(safe) : safe;
  }

  /** A long line may have been cut in the middle of a secret. */
  private static String hideCutOff(String text) {
    String safe = text;
    for (String secret : GIVEN.keySet()) {
      if (secret.length() > SHORTEST_PART && safe.contains(secret.substring(0, SHORTEST_PART))) {
        for (int length = secret.length() - 1; length >= SHORTEST_PART; length--) {
          safe = safe.replace(secret.substring(0, length) + "...", HIDDEN + "...");
        }
      }
    }
    return safe;
  }

  /** Hides only what the text itself marks as a secret. */
  public static String hideMarked(String text) {
    String safe = text;
    for (Pattern place : PLACES) {
      safe = place.matcher(safe).replaceAll(match -> isSecret(match) ? "$1" + HIDDEN : "$0");
    }
    return safe;
  }

  /** What {@link #hideMarked} would take out. */
  public static Stream<String> in(String text) {
    return PLACES.stream()
        .flatMap(place -> place.matcher(text).results())
        .filter(Secrets::isSecret)
        .map(Secrets::marked);
  }

  private static boolean isSecret(MatchResult match) {
    return !SecretShapes.isSetting(match.group(1), marked(match));
  }

  private static String marked(MatchResult match) {
    return match.group().substring(match.group(1).length());
  }

  /** Whether two names may be one, as what is hidden differs between machines and versions. */
  public static boolean alike(String one, String other) {
    return covers(one, other) || covers(other, one);
  }

  private static boolean covers(String hidden, String name) {
    Stream<String> visible = Stream.of(hidden.split("(\\*{3})+", 8));
    return name.matches(visible.map(Pattern::quote).collect(Collectors.joining("\\S+")));
  }
}
