package dev.recallcheck.internal.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.gate.Fence;
import java.io.IOException;
import java.net.Socket;
import java.net.URLEncoder;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;

/** The user's own memory service. */
final class HttpService extends UnmanagedServer {
  private final ServerUrl url;

  private HttpService(ServerUrl url) {
    this.url = url;
  }

  static HttpService at(ServerUrl url) {
    try {
      url.open().close();
      return new HttpService(url);
    } catch (IOException e) {
      throw new SetupException(
          "Cannot reach the HTTP service at %s: %s.".formatted(url, url.explain(e)));
    }
  }

  @Override
  public ServerKind kind() {
    return ServerKind.HTTP;
  }

  @Override
  public String description() {
    return "the HTTP service at " + url;
  }

  @Override
  public String path() {
    return url.path().stream()
        .map(segment -> "/" + URLEncoder.encode(segment, UTF_8).replace("+", "%20"))
        .collect(Collectors.joining());
  }

  @Override
  public Socket connect() throws IOException {
    return url.open();
  }

  @Override
  public Fence fence() {
    Map<String, String> headers = new LinkedHashMap<>();
    headers.put("Host", url.port() == (url.tls() ? 443 : 80) ? url.host() : url.toString());
    if (!url.user().isEmpty()) {
      byte[] login = (url.user() + ":" + url.secret()).getBytes(UTF_8);
      headers.put("Authorization", "Basic " + Base64.getEncoder().encodeToString(login));
    } else if (!url.secret().isEmpty()) {
      headers.put("Authorization", "Bearer " + url.secret());
    }
    return new Fence.WholeService(headers);
  }
}
