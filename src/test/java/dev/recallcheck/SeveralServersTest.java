package dev.recallcheck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.http.HttpConnection;
import dev.recallcheck.internal.report.Reports;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import redis.clients.jedis.Jedis;

/** A check on two servers: a Redis, and a service of the user's that is told of each append. */
class SeveralServersTest {
  private static final String SECRET = "hunter2hunter2";

  @TempDir Path reports;
  private HttpServer service;

  /** Keeps its lists in the check's Redis, whichever server comes first. */
  private static class Notifying extends ListMemory {
    Notifying(Context context) {
      super(context.server("redis"));
    }

    void tell() throws IOException {
      Context http = context.server("http");
      try (Socket socket = new Socket(http.host(), http.port())) {
        HttpConnection.sendOn(
            socket, "POST", http.url().getPath(), Map.of("Host", "service"), "{}");
      }
    }

    @Override
    protected String key(String user, String session) {
      return context.namespace() + super.key(user, session);
    }

    @Override
    public void append(String user, String session, List<Message> messages) throws Exception {
      super.append(user, session, messages);
      tell();
    }
  }

  @BeforeEach
  void startService() throws IOException {
    service = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    service.createContext(
        "/events",
        exchange -> {
          exchange.sendResponseHeaders(204, -1);
          exchange.close();
        });
    service.start();
  }

  @AfterEach
  void stopService() {
    service.stop(0);
  }

  private Server http() {
    return Server.http("http://127.0.0.1:" + service.getAddress().getPort() + "/events");
  }

  private Check<ConversationMemory> check(Adapter.Factory<ConversationMemory> layer) {
    return RecallCheck.conversation(layer)
        .on(http(), Server.redis())
        .seed(1)
        .search("random")
        .scenarios(16)
        .reportsIn(reports);
  }

  @Test
  void aCorrectLayerPassesAndTheServerThatCannotBeStoppedIsNamed() {
    Result result = Expect.pass(check(Notifying::new).workers(2));

    assertThat(result.evidence().get("restart-redis")).isPositive();
    assertThat(result.evidence().get("kill-redis")).isPositive();
    assertThat(result.toString())
        .containsPattern("the HTTP service at \\S+ and Redis")
        .contains("restart, kill of http (the server is yours)");
  }

  @Test
  void theContextHasTheAddressOfTheFirstServerAndRefusesAnUnknownName() {
    Adapter.Factory<ConversationMemory> looking =
        context -> {
          assertThat(context.url()).isEqualTo(context.server("http").url()).hasPath("/events");
          assertThat(context.server("redis").url()).hasScheme("redis");
          assertThat(context.server("redis").port()).isNotEqualTo(context.port());
          return new Notifying(context.server("chroma"));
        };

    assertThatThrownBy(() -> check(looking).run())
        .hasMessageContaining("the check has no server \"chroma\"; it runs on http,redis");
  }

  @Test
  void aRestartIsSavedAndReplayedWithItsServerAndOneThatNamesNoneStopsAll() throws IOException {
    Check<ConversationMemory> forgetful =
        check(Notifying::new).on(http(), Server.redis().withoutPersistence()).faults("kill");

    Finding finding = Expect.finding(forgetful, "lost-write", 3);

    assertThat(finding.toString()).contains("the server redis restarts");
    Path report = Reports.loadAll(reports).keySet().iterator().next();
    String saved = Files.readString(report);
    String step = "{\"fault\":\"restart\",\"server\":\"redis\"}";
    assertThat(saved).contains("\"server\": \"http,redis\"", step);
    assertThatThrownBy(() -> forgetful.assertFixed(report, 1)).hasMessageContaining("lost-write");

    Files.writeString(report, saved.replace(step, "{\"fault\":\"restart\"}"));
    assertThatThrownBy(() -> forgetful.assertFixed(report, 1)).hasMessageContaining("lost-write");
    Files.writeString(report, saved.replace(step, step.replace("redis", "http")));
    assertThatThrownBy(() -> forgetful.assertFixed(report, 1))
        .hasMessageContaining("restart of the server http, which is never done");
    Files.writeString(report, saved.replace(step, step.replace("redis", "chroma")));
    assertThatThrownBy(() -> forgetful.assertFixed(report, 1))
        .hasMessageContaining("a server of the report: http, redis");
  }

  @Test
  void aFaultHitsEitherServerAndTheTraceNamesBoth() throws IOException {
    Adapter.Factory<ConversationMemory> retrying =
        context ->
            new Notifying(context) {
              @Override
              void tell() {}

              @Override
              public void append(String user, String session, List<Message> messages)
                  throws Exception {
                super.append(user, session, messages);
                try {
                  super.tell();
                } catch (IOException e) {
                  super.append(user, session, messages);
                }
              }
            };

    Finding finding =
        Expect.finding(check(retrying).search("sweep").scenarios(100), "duplicate", 3);

    Path report = Reports.loadAll(reports).keySet().iterator().next();
    assertThat(finding.toString())
        .containsSubsequence("redis: RPUSH", "http: POST /events", "dropped", "redis: RPUSH");
    assertThat(Reports.pageOf(report)).content().contains("redis: RPUSH", "http: POST /events");
  }

  @Test
  void expiryIsTestedIfRedisKeepsTheDeadlineAndIsNamedAsUntestedIfTheServiceMay() {
    String contract = "{memory: conversation, ttl: 1h, refreshOn: [write]}";
    Adapter.Factory<ConversationMemory> expiring =
        context ->
            new Notifying(context) {
              @Override
              public void append(String user, String session, List<Message> messages)
                  throws Exception {
                super.append(user, session, messages);
                try (Jedis redis = connect()) {
                  redis.expire(key(user, session), 60L);
                }
              }
            };

    Expect.finding(
        check(expiring).contractText(contract).faults().scenarios(100), "early-expiry", 3);
    Result undecided =
        Expect.pass(
            check(Notifying::new).named("no expiry").contractText(contract).faults().scenarios(4));

    assertThat(undecided.toString())
        .contains("expiry (the layer may keep its deadlines in http by the real clock");
  }

  @Test
  void aLayerThatNeverReachesOneOfItsServersIsToldWhich() {
    assertThatThrownBy(() -> check(context -> new ListMemory(context.server("redis"))).run())
        .isInstanceOf(IllegalStateException.class)
        .hasMessageStartingWith("no request of the layer reached http. It must connect to");
  }

  @Test
  void javaRefusesTwoServersOfOneType() {
    assertThatThrownBy(() -> check(Notifying::new).on(Server.redis(), Server.redis()).run())
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("redis is named twice");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          redis,REDIS                                  | redis is named twice
          redis,none                                   | cannot be among others
          redis,                                       | unknown server ""
          redis,chroma --url redis://:PW@127.0.0.1     | begin its value with redis= or chroma=
          redis,chroma --image valkey                  | --image must say which it is for
          redis,chroma --url http=http://:PW@127.0.0.1 | given for http, and the layer runs on redis,chroma
          redis,chroma --ulr redis=redis://:PW@127.0.0.1 | --ulr
          redis,chroma --url redis=redis://:PW@        | The redis URL is malformed
          redis --url redis://:PW@ --url redis://:PW@  | --url is given twice for redis
          chroma,http --no-persistence                 | persistence can be turned off only in
          """)
  void aBadChoiceOfServersIsRefusedWithoutItsSecret(String flags, String cause) {
    String line = "check --exec true --out DIR --server " + flags.replace("PW", SECRET);

    Commands.Ran ran = Commands.runIn(reports, line);

    assertThat(ran.exit()).isEqualTo(2);
    assertThat(ran.err()).contains(cause).doesNotContain(SECRET);
  }
}
