package dev.recallcheck.stores;

import static dev.recallcheck.internal.launch.ServerFixtures.CHROMA;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Condition;
import dev.recallcheck.adapter.Condition.Comparison;
import dev.recallcheck.adapter.Embedder;
import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.launch.LiveServer;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ChromaLongTermMemoryTest {
  // So many dimensions that the index takes over from the scan above 128 records.
  private static final Embedder EMBEDDER = new RandomEmbedder("first", 256);
  private static final Caller ALICE = Caller.of("alice");
  private static final Caller BOB = Caller.of("bob");
  private static final MemoryRecord TEA = new MemoryRecord("x", "tea", Map.of("n", 1L));

  private static LiveServer server;
  private final String namespace = Fixtures.namespace();
  private ChromaLongTermMemory memory;

  @BeforeAll
  static void startServer() {
    server = Fixtures.start(CHROMA);
  }

  @AfterAll
  static void stopServer() {
    server.close();
  }

  @BeforeEach
  void open() throws IOException {
    memory = open(EMBEDDER);
  }

  @AfterEach
  void close() {
    memory.close();
  }

  @Test
  void recordsComeBackExactlyAfterAKill() throws IOException {
    MemoryRecord record = new MemoryRecord("", "a\0b", Fixtures.AWKWARD_METADATA);
    memory.put(ALICE, record);
    server.kill();

    try (ChromaLongTermMemory reopened = open(EMBEDDER)) {
      assertThat(reopened.get(ALICE, "")).contains(record);
      assertThat(reopened.get(BOB, "")).isEmpty();
    }
  }

  @Test
  void aRepeatedIdReplacesMetadataAndReaders() throws IOException {
    memory.share(ALICE, TEA, Set.of("bob"));
    assertThat(memory.list(BOB)).containsExactly(TEA);

    memory.put(ALICE, new MemoryRecord("x", "coffee"));
    assertThat(memory.list(ALICE)).containsExactly(new MemoryRecord("x", "coffee"));
    assertThat(memory.search(BOB, new Query("coffee", 1))).isEmpty();
  }

  @Test
  void onlyItsOwnerDeletesASharedRecord() throws IOException {
    memory.share(ALICE, TEA, Set.of("bob"));
    memory.delete(BOB, "x");
    memory.deleteAll(BOB);
    assertThat(memory.list(BOB)).containsExactly(TEA);

    memory.deleteAll(ALICE);
    assertThat(memory.list(BOB)).isEmpty();
  }

  @Test
  void updateKeepsTheOtherPartAndCreatesNothing() throws IOException {
    memory.put(ALICE, TEA);
    memory.update(ALICE, "x", "coffee", null);
    assertThat(memory.get(ALICE, "x")).contains(TEA.withText("coffee"));

    memory.update(ALICE, "x", null, Map.of());
    memory.update(ALICE, "missing", "milk", Map.of());
    assertThat(memory.list(ALICE)).containsExactly(new MemoryRecord("x", "coffee"));
  }

  @Test
  void aFractionalBoundIsNotTruncated() throws IOException {
    memory.put(ALICE, TEA);

    assertThat(memory.search(ALICE, where(Comparison.GTE, 1.5))).isEmpty();
    assertThat(memory.search(ALICE, where(Comparison.LT, 1.5))).hasSize(1);
  }

  @Test
  void searchSurvivesAnEmbedderUpgrade() throws IOException {
    memory.put(ALICE, TEA);

    try (ChromaLongTermMemory upgraded = open(EMBEDDER.forModel("second"))) {
      upgraded.put(ALICE, new MemoryRecord("y", "coffee"));
      List<Hit> hits = upgraded.search(ALICE, new Query("tea", 5, List.of(), 0.9));
      assertThat(hits).extracting(Hit::record).containsExactly(TEA);
      assertThat(hits.get(0).score()).isCloseTo(1, within(1e-6));
    }
  }

  @Test
  void aUserWithManyRecordsIsListedAndSearchedInFull() throws IOException {
    memory.putAll(
        ALICE, IntStream.range(0, 300).mapToObj(i -> new MemoryRecord("r" + i, "t" + i)).toList());
    memory.put(ALICE, TEA);

    assertThat(memory.list(ALICE)).hasSize(301);
    assertThat(memory.search(ALICE, new Query("tea", 3)))
        .extracting(Hit::record)
        .hasSize(3)
        .startsWith(TEA);
    assertThat(memory.search(ALICE, where(Comparison.EQ, 1L)))
        .extracting(Hit::record)
        .containsExactly(TEA);
  }

  @Test
  void racingInstancesShareOneCollectionAndNeverSeeHalfOfAWrite() throws Exception {
    Fixtures.race(
        8,
        thread -> {
          try (ChromaLongTermMemory replica = open(EMBEDDER)) {
            for (int i = 0; i < 5; i++) {
              String text = thread + " " + i;
              replica.put(ALICE, new MemoryRecord("x", text, Map.of("text", text)));
              assertThat(replica.search(ALICE, new Query("tea", 5)))
                  .extracting(Hit::record)
                  .singleElement()
                  .matches(record -> record.text().equals(record.metadata().get("text")));
            }
          }
        });
  }

  private ChromaLongTermMemory open(Embedder embedder) throws IOException {
    return new ChromaLongTermMemory("127.0.0.1", Fixtures.port(server), namespace, embedder);
  }

  private static Query where(Comparison comparison, Object value) {
    return new Query("coffee", 1, List.of(new Condition("n", comparison, value)), null);
  }

  private record RandomEmbedder(String model, int dimensions) implements Embedder {
    @Override
    public float[] embed(String text) {
      Random random = new Random(Objects.hash(model, text));
      float[] vector = new float[dimensions];
      for (int i = 0; i < dimensions; i++) {
        vector[i] = (float) ((random.nextBoolean() ? 1 : -1) / Math.sqrt(dimensions));
      }
      return vector;
    }

    @Override
    public Embedder forModel(String other) {
      return new RandomEmbedder(other, dimensions);
    }
  }
}
