package dev.recallcheck.internal.servers.chroma;

import static dev.recallcheck.internal.launch.ServerFixtures.CHROMA;
import static dev.recallcheck.internal.launch.ServerFixtures.COLLECTIONS;
import static dev.recallcheck.internal.launch.ServerFixtures.REDIS;
import static dev.recallcheck.internal.launch.ServerFixtures.borrow;
import static dev.recallcheck.internal.launch.ServerFixtures.chroma;
import static dev.recallcheck.internal.launch.ServerFixtures.fill;
import static dev.recallcheck.internal.launch.ServerFixtures.metadata;
import static dev.recallcheck.internal.launch.ServerFixtures.port;
import static dev.recallcheck.internal.launch.ServerFixtures.process;
import static dev.recallcheck.internal.launch.ServerFixtures.start;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpServer;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.launch.LiveServer;
import dev.recallcheck.internal.launch.ServerType;
import dev.recallcheck.internal.launch.Sockets;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class BorrowedChromaServerTest {
  private static final String LENT = "/tenants/acme/databases/scratch/collections";

  private static LiveServer theirs;

  @BeforeAll
  static void startServer() {
    theirs = start(process(CHROMA));
  }

  @AfterAll
  static void stopServer() {
    theirs.close();
  }

  @BeforeEach
  void cleanServer() {
    theirs.clean();
  }

  private static String url(String login, String path) throws IOException {
    return "http://" + login + "127.0.0.1:" + port(theirs) + path;
  }

  private static LiveServer borrowScratch() throws IOException {
    chroma(theirs, "POST", "/tenants", "{'name':'acme'}");
    chroma(theirs, "POST", "/tenants/acme/databases", "{'name':'scratch'}");
    return borrow(CHROMA, url("", "/acme/scratch"));
  }

  private static void fillAsALayer(LiveServer server, String metadata) throws IOException {
    assertThat(((BorrowedChroma) server).claim("notes")).isTrue();
    fill(server, LENT, metadata);
  }

  @Test
  void onlyTheNamedDatabaseIsEmptied() throws IOException {
    String precious = fill(theirs, COLLECTIONS, "{'k':1}");
    try (LiveServer server = borrowScratch()) {
      fillAsALayer(server, "{'k':2}");
      server.clean();
      assertThat(chroma(theirs, "GET", LENT, "").findValuesAsText("name"))
          .containsExactly("recallcheck-in-use");
      fillAsALayer(server, "{'k':3}");
    }
    assertThat(chroma(theirs, "GET", LENT, "")).isEmpty();
    assertThat(metadata(theirs, precious)).isEqualTo("[{'k':1}]");
  }

  @Test
  void listMetadataDoesNotLeakIntoTheUsersLaterRecords() throws IOException {
    try (LiveServer server = borrowScratch()) {
      fillAsALayer(server, "{'tags':['ours']}");
    }
    assertThat(metadata(theirs, fill(theirs, COLLECTIONS, "{'k':1}"))).isEqualTo("[{'k':1}]");
  }

  @Test
  void theTokenIsShownNowhere() throws IOException {
    try (LiveServer server = borrow(CHROMA, url(":hunter2@", ""))) {
      assertThat(server.description() + server.wire())
          .contains("default_tenant/default_database")
          .doesNotContain("hunter2");
    }
  }

  @Test
  void aDatabaseWithDataIsRefusedAndLeftAsItIs() throws IOException {
    String precious = fill(theirs, COLLECTIONS, "{'k':1}");
    assertRefused(CHROMA, url(":hunter2@", ""), "is not empty");
    assertThat(metadata(theirs, precious)).isEqualTo("[{'k':1}]");
  }

  @Test
  void aDatabaseThatDoesNotExistIsExplained() throws IOException {
    assertRefused(CHROMA, url("", "/acme/missing"), "has no database acme/missing");
  }

  @Test
  void aServerThatSpeaksSomethingElseIsExplained() throws IOException {
    String url = url(":hunter2@", "");
    assertRefused(CHROMA, url.replace("http", "https"), "TLS failed");
    assertRefused(REDIS, url.replace("http", "redis"), "as Redis does");
  }

  @Test
  void aGatewayThatRefusesTheTokenIsExplained() throws IOException {
    List<Headers> seen = new CopyOnWriteArrayList<>();
    HttpServer gateway = HttpServer.create(new InetSocketAddress(Sockets.LOOPBACK, 0), 0);
    gateway.createContext(
        "/",
        exchange -> {
          seen.add(exchange.getRequestHeaders());
          exchange.sendResponseHeaders(401, -1);
          exchange.close();
        });
    gateway.start();
    try {
      String address = "127.0.0.1:" + gateway.getAddress().getPort();
      assertRefused(CHROMA, "http://:hunter2@" + address, "refused the token");
      assertRefused(CHROMA, "http://" + address, "needs a token");
      assertThat(Stream.of("Host", "Authorization", "X-Chroma-Token").map(seen.get(0)::getFirst))
          .containsExactly(address, "Bearer hunter2", "hunter2");
    } finally {
      gateway.stop(0);
    }
  }

  @Test
  void anAnswerThatNeverEndsIsGivenUpOn() throws IOException {
    HttpServer stranger = HttpServer.create(new InetSocketAddress(Sockets.LOOPBACK, 0), 0);
    stranger.createContext(
        "/",
        exchange -> {
          exchange.sendResponseHeaders(200, 0);
          // It stops by itself, far beyond the limit, so that a broken test cannot hang.
          for (int megabytes = 0; megabytes < 256; megabytes++) {
            exchange.getResponseBody().write(new byte[1 << 20]);
          }
          exchange.close();
        });
    stranger.start();
    try {
      assertRefused(CHROMA, "http://127.0.0.1:" + stranger.getAddress().getPort(), "longer than");
    } finally {
      stranger.stop(0);
    }
  }

  private static void assertRefused(ServerType type, String url, String why) {
    assertThatThrownBy(() -> borrow(type, url))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining(why)
        .hasMessageNotContaining("hunter2")
        .hasNoCause();
  }
}
