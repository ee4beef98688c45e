package dev.recallcheck.internal.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ChildLogTest {
  @Test
  void aLogIsShownWithoutSecretsOrEscapes() {
    byte[] bytes = "GET /m?api_key=k1\n{'Authorization': 'Bearer k2'}\u001b]0;x\n".getBytes(UTF_8);
    ChildLog log = new ChildLog();
    log.add(bytes, bytes.length);

    assertThat(log.since(0)).contains("api_key=***").doesNotContain("k1", "k2", "\u001b");
  }
}
