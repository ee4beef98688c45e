package dev.recallcheck;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.Commands.Ran;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProxyTest {
  @TempDir Path folder;

  @Test
  void aChildReachesLoopbackPastTheProxyAndKeepsItsOwnExceptions() throws Exception {
    String proxied =
        Files.readString(Path.of("src/test/resources/child.py"))
            .replace("ProxyHandler({})", "ProxyHandler()")
            .replace("\nSTORE,", "\nassert urllib.request.proxy_bypass('corp.example')\nSTORE,");
    Path layer = Files.writeString(folder.resolve("layer.py"), proxied);
    ProcessBuilder jvm = Commands.inNewJvm("check", "--exec", "python3 -S " + layer + " vectors");
    jvm.command().addAll(List.of("--server=redis", "--seed=1", "--scenarios=3", "--out=" + folder));

    // The proxy's port is ours, and refuses every connection.
    try (Socket proxy = new Socket()) {
      proxy.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      jvm.environment().keySet().removeIf(name -> name.matches("(?i).*_proxy"));
      jvm.environment().put("HTTP_PROXY", "http://127.0.0.1:" + proxy.getLocalPort());
      jvm.environment().put("NO_PROXY", "corp.example");
      Ran ran = Commands.run(jvm);

      assertThat(ran.exit()).as(ran.out() + ran.err()).isZero();
    }
  }
}
