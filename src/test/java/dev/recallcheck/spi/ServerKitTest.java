package dev.recallcheck.spi;

import static dev.recallcheck.spi.DeclaredServers.over;
import static dev.recallcheck.spi.DeclaredServers.program;
import static dev.recallcheck.spi.DeclaredServers.use;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recallcheck.Server;
import dev.recallcheck.ServerKit;
import java.io.DataInput;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class ServerKitTest {
  private static void assertWorks(Server server) {
    ServerKit.assertWorks(
        server,
        url -> use(url, redis -> redis.set("key", "two\r\nlines")),
        url -> use(url, redis -> redis.get("key")));
  }

  private static void assertFaulty(Server server, String... words) {
    assertThatThrownBy(() -> assertWorks(server))
        .isInstanceOf(AssertionError.class)
        .hasMessageContainingAll(words);
  }

  @Test
  void soundServersPassOnOurWireAndOnAUsers() {
    Server forgetful = over(Wire.resp()).runBy(program("no")).withoutPersistence();

    for (Server server :
        List.of(
            over(Wire.resp()), over(new RespFraming()), forgetful, Server.redis().asProcess())) {
      assertThatCode(() -> assertWorks(server)).doesNotThrowAnyException();
    }
  }

  @Test
  void itSaysWhatIsWrongWithAServer() {
    assertFaulty(over(Wire.resp()).cleanedBy(url -> {}), "the cleaner leaves data behind");
    assertFaulty(over(Wire.resp()).runBy(program("no")), "loses data in a kill");
    assertFaulty(over(Wire.resp()).runBy((host, port) -> List.of("false")), "did not start");
  }

  @Test
  void itSaysWhatIsWrongWithAWire() {
    Framing greedy =
        new RespFraming() {
          @Override
          public String readReply(DataInput server, WireRequest asked) throws IOException {
            return value(server) + server.readByte();
          }
        };
    Framing hasty =
        new RespFraming() {
          @Override
          public String readReply(DataInput server, WireRequest asked) throws IOException {
            return server.readLine();
          }
        };
    Framing onlyReads =
        new RespFraming() {
          @Override
          public WireRequest readRequest(DataInput client) throws IOException {
            return WireRequest.read("any", value(client));
          }
        };

    assertFaulty(over(greedy), "did not return from readReply", "reads past a message's end");
    assertFaulty(over(hasty), "readReply ends too early");
    assertFaulty(over(onlyReads), "took none of the write's requests for a write");
  }
}
