package dev.recallcheck.internal.wires.http;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.recallcheck.internal.wires.http.HttpHead.Header;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts the gate's address wherever a server names its own, so that a layer stays behind it. */
final class Addresses {
  private static final List<String> LOOPBACK =
      List.of("localhost", "127.0.0.1", "[::1]", "0.0.0.0");

  /** With either, a client would keep the cookie from the gate. */
  private static final Pattern COOKIE_LIMITS =
      Pattern.compile("(?i);\\s*(domain=[^;]*|secure\\s*(?=;|$))");

  private final String gate;
  private final boolean tls;
  private final List<String> hosts;
  private final String port;

  /** Its groups are the scheme, the slashes as JSON may have escaped them, and the port. */
  private final Pattern mention;

  /** Both are as in a Host header. */
  Addresses(String server, boolean tls, String gate) {
    String[] parts = server.toLowerCase(Locale.ROOT).split(":(?=\\d+$)", -1);
    this.gate = gate;
    this.tls = tls;
    this.hosts = LOOPBACK.contains(parts[0]) ? LOOPBACK : List.of(parts[0]);
    this.port = parts.length > 1 ? parts[1] : usualPort(tls);
    this.mention =
        Pattern.compile(
            "(?i)(?:(https?:)?(\\\\?/\\\\?/)|(?<![\\w./@-]))(?:"
                + hosts.stream().map(Pattern::quote).collect(joining("|"))
                + ")(?::(\\d+))?(?![\\w@-]|[.:]\\w)");
  }

  HttpHead translate(HttpHead reply) {
    return reply.keep(name -> !name.equals("alt-svc")).map(this::translate);
  }

  private Header translate(Header header) {
    return new Header(
        header.spelling(),
        header.name().equals("set-cookie")
            ? COOKIE_LIMITS.matcher(header.value()).replaceAll("")
            : translate(header.value()));
  }

  String translate(String text) {
    String lower = text.toLowerCase(Locale.ROOT);
    return hosts.stream().noneMatch(lower::contains)
        ? text
        : mention.matcher(text).replaceAll(found -> Matcher.quoteReplacement(translate(found)));
  }

  private String translate(MatchResult found) {
    String scheme = found.group(1) == null ? "" : "http:";
    // A service behind a proxy that ends TLS often takes itself for a plain one.
    String implied = usualPort(tls || "https:".equalsIgnoreCase(found.group(1)));
    String named = requireNonNullElse(found.group(3), found.group(2) == null ? "" : implied);
    return named.equals(port)
        ? scheme + requireNonNullElse(found.group(2), "") + gate
        : found.group();
  }

  private static String usualPort(boolean tls) {
    return tls ? "443" : "80";
  }
}
