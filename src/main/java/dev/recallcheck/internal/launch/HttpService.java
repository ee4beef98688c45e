package dev.recallcheck.internal.launch;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.gate.Fence;
import java.io.IOException;
import java.net.Socket;
import java.util.stream.Collectors;

/** The user's own memory service. */
final class HttpService extends UnmanagedServer {
  private final ServerUrl url;
  private final Fence fence;

  private HttpService(ServerUrl url) {
    this.url = url;
    this.fence = new Fence.WholeService(url.headers());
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
  public ServerType type() {
    return ServerType.HTTP;
  }

  @Override
  public String description() {
    return "the HTTP service at " + url;
  }

  @Override
  public String path() {
    return url.path().stream()
        .map(segment -> "/" + ServerUrl.encode(segment))
        .collect(Collectors.joining());
  }

  @Override
  public Socket connect() throws IOException {
    return url.open();
  }

  @Override
  public Fence fence() {
    return fence;
  }
}
