package dev.recallcheck.internal.wires.http;

import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Puts the gate's address wherever a server names its own, so that a layer stays behind it. */
final class Addresses {
  private static final List<String> LOOPBACK =
      List.of("localhost", "127.0.0.1", "[::1]", "0.0.0.0");
  private static final Pattern AUTHORITY = Pattern.compile("(.*?)(?::(\\d{1,5}))?");

  private final String gate;
  private final boolean tls;
  private final List<String> hosts;
  private final String port;

  /** Its groups are the scheme, the slashes as JSON may have escaped them, and the port. */
  private final Pattern mention;

  /** Both are as in a Host header. */
  Addresses(String server, boolean tls, String gate) {
    Matcher parts = AUTHORITY.matcher(server.toLowerCase(Locale.ROOT));
    if (!parts.matches()) {
      throw new IllegalArgumentException("not a host: " + server);
    }
    this.gate = gate;
    this.tls = tls;
    this.hosts = LOOPBACK.contains(parts.group(1)) ? LOOPBACK : List.of(parts.group(1));
    this.port = parts.group(2) == null ? usualPort(tls) : parts.group(2);
    this.mention =
        Pattern.compile(
            "(?i)(?:(https?:)?(\\\\?/\\\\?/)|(?<![\\w./@-]))(?:"
                + hosts.stream().map(Pattern::quote).collect(Collectors.joining("|"))
                + ")(?::(\\d+))?(?![\\w@-]|[.:]\\w)");
  }

  String translate(String text) {
    String lower = text.toLowerCase(Locale.ROOT);
    return hosts.stream().noneMatch(lower::contains)
        ? text
        : mention.matcher(text).replaceAll(found -> Matcher.quoteReplacement(translate(found)));
  }

  private String translate(MatchResult found) {
    String slashes = found.group(2) == null ? "" : found.group(2);
    return isOwn(found) ? (found.group(1) == null ? "" : "http:") + slashes + gate : found.group();
  }

  private boolean isOwn(MatchResult found) {
    if (found.group(3) != null) {
      return found.group(3).equals(port);
    }
    // A service behind a proxy that ends TLS often takes itself for a plain one.
    return found.group(2) != null
        && port.equals(usualPort(tls || "https:".equalsIgnoreCase(found.group(1))));
  }

  private static String usualPort(boolean tls) {
    return tls ? "443" : "80";
  }
}
