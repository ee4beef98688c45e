package dev.recallcheck.internal.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recallcheck.internal.Reasons;
import dev.recallcheck.internal.Secrets;
import dev.recallcheck.internal.SetupException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.net.ssl.SSLException;

/**
 * The address of a user's server. No message quotes the URL, because in a malformed one any part
 * could be the secret.
 *
 * @param user empty if there is none
 * @param secret the password or token; empty if there is none
 * @param host as in a URL, so with brackets if it is an IPv6 address
 */
public record ServerUrl(
    Form form, boolean tls, String user, String secret, String host, int port, List<String> path) {

  /** {@link java.net.URI} refuses common passwords and host names, and quotes them as it does. */
  private static final Pattern PARTS =
      Pattern.compile(
          "(?<scheme>[A-Za-z][A-Za-z0-9+.-]*)://(?:(?<login>.*)@)?"
              + "(?<host>\\[[0-9A-Fa-f:.]+]|[\\w.-]+)(?::(?<port>\\d{1,5}))?(?<path>/[^?#\\s]*)?");

  /**
   * How the URLs of a type of server are written.
   *
   * @param scheme the one without TLS
   * @param tlsByScheme whether an "s" after the scheme asks for TLS
   * @param rest what follows the scheme, as it is shown to the user
   */
  public record Form(
      ServerType type, String scheme, int port, int tlsPort, String rest, boolean tlsByScheme) {
    public Form(ServerType type, String scheme, int port, int tlsPort, String rest) {
      this(type, scheme, port, tlsPort, rest, true);
    }

    public SetupException error(String problem) {
      return new SetupException(
          "The %s URL %s. Its form is %s%s://%s"
              .formatted(type, problem, scheme, tlsByScheme ? "[s]" : "", rest));
    }
  }

  public static ServerUrl parse(Form form, String url) {
    Matcher parts = PARTS.matcher(url.strip());
    if (!parts.matches()) {
      throw form.error("is malformed");
    }
    String scheme = parts.group("scheme").toLowerCase(Locale.ROOT);
    boolean tls = form.tlsByScheme() && scheme.equals(form.scheme() + "s");
    if (!tls && !scheme.equals(form.scheme())) {
      throw form.error("has the wrong scheme");
    }
    int usualPort = tls ? form.tlsPort() : form.port();
    int port = parts.group("port") == null ? usualPort : Integer.parseInt(parts.group("port"));
    if (port < 1 || port > 65_535) {
      throw form.error("has a port outside 1 to 65535");
    }
    String login = Objects.requireNonNullElse(parts.group("login"), "");
    int colon = login.indexOf(':');
    List<String> path =
        Arrays.stream(Objects.requireNonNullElse(parts.group("path"), "").split("/", -1))
            .filter(segment -> !segment.isEmpty())
            .map(segment -> decode(form, segment))
            .toList();
    String user = decode(form, login.substring(0, Math.max(colon, 0)));
    String secret = decode(form, login.substring(colon + 1));
    Secrets.remember(secret);
    return new ServerUrl(form, tls, user, secret, parts.group("host"), port, path);
  }

  public ServerUrl withTls(boolean secured) {
    return new ServerUrl(form, secured, user, secret, host, port, path);
  }

  private static String decode(Form form, String text) {
    try {
      return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException e) {
      throw form.error("has a % that starts no escape (write it as %25)");
    }
  }

  /** The segments as a path, each escaped and after a slash. */
  public static String pathOf(String... segments) {
    return Arrays.stream(segments)
        .map(segment -> "/" + URLEncoder.encode(segment, UTF_8).replace("+", "%20"))
        .collect(Collectors.joining());
  }

  /** A new map of the HTTP headers that name the host and log in. */
  public Map<String, String> headers() {
    Map<String, String> headers = new LinkedHashMap<>();
    headers.put("Host", port == (tls ? 443 : 80) ? host : toString());
    if (!user.isEmpty()) {
      byte[] login = (user + ":" + secret).getBytes(UTF_8);
      headers.put("Authorization", "Basic " + Base64.getEncoder().encodeToString(login));
    } else if (!secret.matches("[!-~]*")) {
      throw form.error("has a token that no HTTP header can carry");
    } else if (!secret.isEmpty()) {
      headers.put("Authorization", "Bearer " + secret);
    }
    return headers;
  }

  public Socket open() throws IOException {
    return open(plain -> {});
  }

  Socket open(Sockets.BeforeTls beforeTls) throws IOException {
    String name = host.replace("[", "").replace("]", "");
    return tls
        ? Sockets.openTls(name, port, beforeTls)
        : Sockets.open(new InetSocketAddress(name, port));
  }

  /** Why talking to it failed, without the secret, which a server's answer can echo. */
  public String explain(IOException failure) {
    if (failure instanceof ConnectException) {
      return "nothing is listening there";
    }
    if (failure instanceof UnknownHostException) {
      return "the host name is unknown";
    }
    String text = Reasons.of(failure);
    String safe = secret.isEmpty() ? text : text.replace(secret, Secrets.HIDDEN);
    return failure instanceof SSLException ? "TLS failed (" + safe + ")" : safe;
  }

  /** The host and the port. */
  @Override
  public String toString() {
    return host + ":" + port;
  }
}
