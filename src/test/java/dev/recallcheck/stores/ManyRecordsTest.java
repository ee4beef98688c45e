package dev.recallcheck.stores;

import static dev.recallcheck.internal.launch.ServerFixtures.CHROMA;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.gate.Exchange;
import dev.recallcheck.internal.gate.Port;
import dev.recallcheck.internal.gate.Traffic;
import dev.recallcheck.internal.launch.LiveServer;
import dev.recallcheck.internal.model.WordEmbedder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ManyRecordsTest {
  private static final Caller ALICE = Caller.of("alice");

  @Test
  void aListHasMoreRecordsThanOneReplyCanAlthoughOthersAreDeletedBetweenItsRequests()
      throws IOException {
    List<MemoryRecord> records =
        IntStream.range(0, 33_000)
            .mapToObj(i -> new MemoryRecord("r" + i, "m" + i, Map.of()))
            .toList();
    try (LiveServer server = Fixtures.start(CHROMA);
        var writer = open(Fixtures.port(server));
        Port port = Port.open(server, new Deleting(writer, records.subList(0, 20)), () -> 0);
        var reader = open(port.number())) {
      writer.putAll(ALICE, records);

      assertThat(
              reader.list(ALICE).stream().filter(r -> !records.subList(0, 20).contains(r)).toList())
          .isEqualTo(records.subList(20, records.size()));
      assertThat(writer.get(ALICE, "r3")).isEmpty();
    }
  }

  private static ChromaLongTermMemory open(int port) {
    return new ChromaLongTermMemory("127.0.0.1", port, "many", WordEmbedder.FIRST);
  }

  /** Deletes one more record before each request. */
  private static final class Deleting implements Traffic {
    private final ChromaLongTermMemory memory;
    private final Deque<MemoryRecord> doomed;

    Deleting(ChromaLongTermMemory memory, List<MemoryRecord> doomed) {
      this.memory = memory;
      this.doomed = new ArrayDeque<>(doomed);
    }

    @Override
    public synchronized Fate admit(Exchange exchange) {
      try {
        memory.delete(ALICE, doomed.remove().id());
        return Fate.FORWARD;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public void replied(Exchange exchange) {}

    @Override
    public void ended(Exchange exchange) {}

    @Override
    public void overflowed(SetupException limit) {}
  }
}
