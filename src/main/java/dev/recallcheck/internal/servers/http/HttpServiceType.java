package dev.recallcheck.internal.servers.http;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.gate.GatedWire;
import dev.recallcheck.internal.launch.Environment;
import dev.recallcheck.internal.launch.LiveServer;
import dev.recallcheck.internal.launch.ServerSpec;
import dev.recallcheck.internal.launch.ServerType;
import dev.recallcheck.internal.launch.ServerUrl;
import dev.recallcheck.internal.wires.http.HttpWire;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.util.function.Consumer;

/** The user's own memory service. We do not know its insides, and so never empty or stop it. */
public final class HttpServiceType implements ServerType {
  @Override
  public String toString() {
    return "http";
  }

  @Override
  public boolean isService() {
    return true;
  }

  @Override
  public LiveServer open(ServerSpec spec, Consumer<String> announce, Environment environment) {
    if (spec.url() == null) {
      throw new SetupException("The server http needs the --url of your service.");
    }
    String rest = "[[user]:password-or-token@]host[:port][/path]";
    ServerUrl url = ServerUrl.parse(new ServerUrl.Form(this, "http", 80, 443, rest), spec.url());
    try {
      url.open().close();
    } catch (IOException e) {
      throw new SetupException(
          "Cannot reach the HTTP service at %s: %s.".formatted(url, url.explain(e)));
    }
    return new HttpService(this, url, new HttpWire(url.headers()));
  }

  private record HttpService(@Override ServerType type, ServerUrl url, @Override GatedWire wire)
      implements LiveServer {
    @Override
    public String description() {
      return "the HTTP service at " + url;
    }

    @Override
    public URI url(int port) {
      String path = ServerUrl.pathOf(url.path().toArray(String[]::new));
      return URI.create(LiveServer.super.url(port) + path);
    }

    @Override
    public Socket connect() throws IOException {
      return url.open();
    }
  }
}
