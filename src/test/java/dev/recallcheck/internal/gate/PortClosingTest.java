package dev.recallcheck.internal.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.recallcheck.internal.gate.Traffic.Fate;
import dev.recallcheck.internal.launch.ServerTypes;
import dev.recallcheck.internal.servers.redis.RedisSocket;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.BindException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(60)
class PortClosingTest {
  /** Keeps the server busy for a while before it writes. */
  private static final String SLOW_WRITE =
      "EVAL \"for i = 1, 1e7 do end redis.call('SET', 'k', 'v')\" 0";

  @RegisterExtension final GatedServer setup = new GatedServer(ServerTypes.named("redis"));

  private final Recorder traffic = setup.traffic;

  private void awaitBlockedClients(int count) throws Exception {
    RedisSocket direct = setup.direct();
    while (!String.valueOf(direct.call("INFO", "clients")).contains("blocked_clients:" + count)) {
      Thread.sleep(2);
    }
  }

  @Test
  void aDroppedRequestHasNoEffectAndEarlierRepliesArrive() throws Exception {
    traffic.decide("SET", Fate.DROP_REQUEST);
    RawClient wire = setup.wire(setup.port()).send("PING", "SET k v", "INCR n");
    assertThat(wire.replies(1)).containsExactly("+PONG");
    assertThat(wire.ends()).isTrue();
    traffic.awaitEnded(1);
    assertThat(traffic.events()).containsExactly("admit SET", "ended SET");
    assertThat(setup.direct().call("DBSIZE")).isEqualTo(0L);
  }

  @Test
  void aDroppedReplyLeavesItsEffectAndNoLaterOne() throws Exception {
    traffic.decide("EVAL", Fate.DROP_REPLY);
    Port port = setup.port();
    assertThat(setup.wire(port).send(SLOW_WRITE, "INCR n").ends()).isTrue();
    traffic.awaitEnded(1);
    assertThat(traffic.events()).containsExactly("admit EVAL", "replied EVAL", "ended EVAL");
    assertThat(setup.direct().call("KEYS", "*")).isEqualTo(List.of("k"));
    assertThat(port.served()).isZero();
  }

  @Test
  void theNumberOfAPortThatWasCutOffRefusesConnectionsAndStaysTaken() throws IOException {
    Port port = setup.port();
    InetSocketAddress address = new InetSocketAddress("127.0.0.1", port.number());
    port.cutOff();

    try (Socket late = new Socket();
        ServerSocket next = new ServerSocket()) {
      assertThatThrownBy(() -> late.connect(address)).isInstanceOf(ConnectException.class);
      next.setReuseAddress(false);
      assertThatThrownBy(() -> next.bind(address)).isInstanceOf(BindException.class);
    }
  }

  @Test
  void severingClosesEveryConnectionAndKeepsListening() throws IOException {
    Port port = setup.port();
    List<RawClient> wires = List.of(setup.wire(port), setup.wire(port));
    for (RawClient wire : wires) {
      wire.send("PING").replies(1);
    }
    assertThat(port.sever()).isEqualTo(2);
    assertThat(port.sever()).isZero();
    assertThat(wires).allSatisfy(wire -> assertThat(wire.ends()).isTrue());
    assertThat(setup.client(port).call("PING")).isEqualTo("PONG");
  }

  @ParameterizedTest
  @CsvSource({"true, 0", "false, 1"})
  void severingWakesAParkedMoveAndEndsItOnce(boolean beforeForwarding, long keys) throws Exception {
    Recorder.Rule forEver = traffic.parkUntil(new CountDownLatch(1));
    if (beforeForwarding) {
      traffic.onAdmit = forEver;
    } else {
      traffic.onReply = forEver;
    }
    Port port = setup.port();
    RawClient wire = setup.wire(port).send("SET k v");
    traffic.awaitParked();
    assertThat(port.sever()).isEqualTo(1);
    assertThat(wire.ends()).isTrue();
    traffic.awaitEnded(1);
    assertThat(traffic.events()).containsOnlyOnce("ended SET");
    assertThat(setup.direct().call("DBSIZE")).isEqualTo(keys);
  }

  @Test
  void closingWaitsForWhatTheServerWasAlreadySent() throws Exception {
    Port port = setup.port();
    setup.wire(port).send("BLMOVE from to LEFT LEFT 0");
    awaitBlockedClients(1);
    CompletableFuture<?> closed = CompletableFuture.runAsync(port::close);
    Thread.sleep(50);
    // Had the connection been closed at once, the server would have dropped the blocked command.
    setup.direct().call("RPUSH", "from", "m1");
    closed.get();
    assertThat(setup.direct().call("KEYS", "*")).isEqualTo(List.of("to"));
  }

  @Test
  void closingGivesUpOnARequestThatIsNeverAnswered() throws Exception {
    Port port = setup.port();
    RawClient wire = setup.wire(port).send("BLPOP never 0");
    awaitBlockedClients(1);
    port.close();
    assertThat(wire.ends()).isTrue();
    traffic.awaitEnded(1);
    awaitBlockedClients(0);
  }

  @ParameterizedTest
  @CsvSource({"true, 0", "false, 1"})
  void aCallbackMayCloseItsOwnPort(boolean beforeForwarding, long keys) throws Exception {
    Port port = setup.port();
    Recorder.Rule crash =
        exchange -> {
          port.close();
          port.close();
          return Fate.FORWARD;
        };
    if (beforeForwarding) {
      traffic.onAdmit = crash;
    } else {
      traffic.onReply = crash;
    }
    assertThat(setup.wire(port).send("SET k v", "INCR n").ends()).isTrue();
    traffic.awaitEnded(1);
    assertThat(traffic.events()).containsOnlyOnce("ended SET").doesNotContain("admit INCR");
    assertThat(setup.direct().call("DBSIZE")).isEqualTo(keys);
    assertThatThrownBy(() -> setup.wire(port)).isInstanceOf(ConnectException.class);
  }

  @Test
  void aClientThatStopsSendingStillGetsItsReplies() throws IOException {
    RawClient wire = setup.wire(setup.port()).send(SLOW_WRITE, "GET k");
    wire.socket.shutdownOutput();
    assertThat(wire.replies(2)).containsExactly("$-1", "$1 v");
    assertThat(wire.ends()).isTrue();
  }

  @Test
  void theClientIsClosedWhenTheServerCloses() throws Exception {
    Port port = setup.port();
    RawClient quitter = setup.wire(port).send("QUIT");
    assertThat(quitter.replies(1)).containsExactly("+OK");
    assertThat(quitter.ends()).isTrue();

    RawClient blocked = setup.wire(port).send("BLPOP never 0");
    awaitBlockedClients(1);
    setup.server().kill();
    assertThat(blocked.ends()).isTrue();
    traffic.awaitEnded(1);
    assertThat(traffic.events()).containsExactly("admit BLPOP", "ended BLPOP");
    assertThat(setup.client(port).call("PING")).isEqualTo("PONG");
  }

  @Test
  void everyAdmittedMoveEndsOnceWheneverThePortCloses() throws Exception {
    Random random = new Random(3);
    Random fates = new Random(4);
    traffic.onAdmit = exchange -> Fate.values()[fates.nextInt(8) == 0 ? fates.nextInt(4) : 0];
    RedisSocket direct = setup.direct();
    for (int round = 0; round < 200; round++) {
      Port port = setup.port();
      RawClient wire = setup.wire(port).send("INCR n\r\nMULTI\r\nINCR n\r\nEXEC\r\n".repeat(20));
      try {
        wire.replies(random.nextInt(12));
      } catch (IOException dropped) {
        assertThat(wire.ends()).isTrue();
      }
      port.close();
      Object atClose = direct.call("GET", "n");
      wire.close();
      assertThat(direct.call("GET", "n")).isEqualTo(atClose);
    }
    // Closing does not wait for the callbacks, so a move may still be admitted after this.
    List<Exchange> admitted = traffic.moves();
    traffic.awaitEnded(admitted.size());
    while (!Set.copyOf(traffic.endedMoves()).containsAll(admitted)) {
      traffic.awaitEnded(1);
    }
    assertThat(traffic.endedMoves()).isNotEmpty().doesNotHaveDuplicates();
  }

  @Test
  void manyPortsLeaveNoDescriptorsOrThreadsBehind() throws IOException {
    var system = ManagementFactory.getOperatingSystemMXBean();
    assumeTrue(system instanceof UnixOperatingSystemMXBean);
    var unix = (UnixOperatingSystemMXBean) system;
    long descriptors = unix.getOpenFileDescriptorCount();
    int threads = Thread.activeCount();
    for (int i = 0; i < 500; i++) {
      try (Port port = Port.open(setup.server(), traffic, () -> 0);
          RawClient wire = new RawClient(port)) {
        wire.send("INCR n").replies(1);
      }
    }
    assertThat(unix.getOpenFileDescriptorCount()).isLessThan(descriptors + 100);
    assertThat(Thread.activeCount()).isLessThan(threads + 100);
  }
}
