package dev.recallcheck.internal;

import java.io.File;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells the values that could be secrets from the settings that must stay readable. */
public final class SecretShapes {
  static final String WORD =
      "(?:password|passwd|passphrase|secret|token(?!i[sz])|(?:api|access|private|secret)[-_]?key"
          + "|credentials?|authorization|cookie|signature)";

  private static final Pattern SECRET_NAME =
      Pattern.compile("(?i).*(" + WORD + "|(?<![a-z])(pass|pwd?))\\d*");
  private static final Pattern KEY_NAME = Pattern.compile("(?i).*(key|auth|salt|_pin)\\d*");
  private static final Pattern SUSPECT_NAME = Pattern.compile("(?i).*" + WORD + ".*");
  private static final Pattern DISTINCTIVE =
      Pattern.compile("(?s)(?=.*\\d)(?=.*\\p{L}).{6,}|.{16,}");

  private static final Pattern ORDINARY =
      Pattern.compile(
          String.join(
              "|",
              "(?s:.{0,5})",
              // A word that can be spoken.
              "(?i:(?!.*(.secret|secret.|[b-df-hj-np-tv-xz]{5})))(\\p{L}\\p{Ll}{0,13}|\\p{Lu}{1,14})",
              // A number, a version or an IP address.
              "\\d{1,7}|v?\\d+([.:]\\d+)+",
              // A locale.
              "(C|[a-z]{2,3}_[A-Z]{2})([.@:][\\w-]{1,10}){0,2}",
              // A plain command, such as the script that npm runs.
              "(?!.*(pass|secret|token|key))[a-z]+ -[a-z ._/-]+"));

  private static final Pattern URL = Pattern.compile("://[^/\\s]*(/[^?#\\s\"']*)?");
  private static final Pattern RANDOM = mixedRun(16);
  private static final Pattern PASSWORD = mixedRun(7);

  private SecretShapes() {}

  /** So many letters and digits, with at least one of each. */
  static Pattern mixedRun(int length) {
    return Pattern.compile(
        "(?<!\\p{Alnum})(?=\\p{Alpha}*+\\d)(?=\\d*+\\p{Alpha})\\p{Alnum}{" + length + ",}");
  }

  /** Whether an environment variable could hold a secret. Under most names the value decides. */
  static boolean inVariable(String name, String value) {
    return namesSecret(name)
        ? !isSetting(name, value)
        : !isOrdinary(value) && (!URL.matcher(value).find() || inside(value).findAny().isPresent());
  }

  static boolean namesSecret(String variable) {
    return SECRET_NAME.matcher(variable).matches() || KEY_NAME.matcher(variable).matches();
  }

  /**
   * Whether a command gives a secret to a flag or a variable. It takes more than in the
   * environment, since a command that lacks one of its words cannot be run again.
   */
  public static boolean inCommand(String name, String value) {
    if (isSetting(name, value) || value.startsWith("--")) {
      return false;
    }
    if (!name.startsWith("-")) {
      return namesSecret(name) || (!isOrdinary(value) && PASSWORD.matcher(value).matches());
    }
    return SECRET_NAME.matcher(name).matches()
        || (isDistinctive(value) && (namesSecret(name) || SUSPECT_NAME.matcher(name).matches()));
  }

  /** A switch, a count of tokens, or the file that holds the secret. */
  static boolean isSetting(String name, String value) {
    return value.matches("(?i)true|false|none|null")
        || (name.matches("(?is).*token.*") && value.matches("\\d{1,7}"))
        || (value.matches(".*[./].*") && new File(value).exists());
  }

  /** Whether it can be told from the letters around it, as a plain word cannot. */
  static boolean isDistinctive(String value) {
    return DISTINCTIVE.matcher(value).matches();
  }

  static boolean isOrdinary(String value) {
    return ORDINARY.matcher(value).matches()
        || isPath(value)
        || (System.getProperty("user.dir") + "/").contains("/" + value + "/");
  }

  /** A key in Base64 may begin with a slash too, but not with a folder that exists. */
  private static boolean isPath(String value) {
    return new File(value.replaceFirst("(?s)^:?([^/:]*/[^/:]+).*", "$1")).exists()
        || (value.matches("[~.]*(/[a-z._-]+\\d{0,2})+/?") && !RANDOM.matcher(value).find());
  }

  /** The secrets in a longer value, such as a URL or a connection string. */
  static Stream<String> inside(String value) {
    Stream<String> segments =
        URL.matcher(value)
            .results()
            .flatMap(url -> Stream.ofNullable(url.group(1)))
            .flatMap(path -> Stream.of(path.split("/")))
            .filter(part -> part.matches("(?=.*\\d)(?=.*\\p{L}).{10,}|\\p{Alnum}{20,}"));
    // The password of a URL may be quoted without its user.
    Stream<String> marked =
        Secrets.in(value).flatMap(all -> Stream.of(all, all.substring(all.indexOf(':') + 1)));
    Stream<String> random =
        isPath(value.replaceFirst("^[\\w.-]+=", ""))
            ? Stream.empty()
            : RANDOM.matcher(value).results().map(MatchResult::group);
    return Stream.of(segments, marked, random).flatMap(secrets -> secrets);
  }
}
