package dev.recallcheck;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.LongTermMemory;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Query;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.Jedis;

/** A store that chooses the ids, and stamps each record. */
class StoreIdsTest {
  @TempDir Path reports;

  /** Its delete looks in the wrong hash. */
  private record Facts(Context context, Jedis redis, Supplier<String> ids)
      implements LongTermMemory {
    @Override
    public String put(Caller caller, MemoryRecord record) {
      String id = ids.get();
      redis.hset(context.namespace() + ":" + caller.user(), id, record.text());
      return id;
    }

    @Override
    public void delete(Caller caller, String id) {
      redis.hdel(context.namespace(), id);
    }

    @Override
    public List<Hit> search(Caller caller, Query query) {
      return redis.hgetAll(context.namespace() + ":" + caller.user()).entrySet().stream()
          .map(e -> new MemoryRecord(e.getKey(), e.getValue(), Map.of("stamp", System.nanoTime())))
          .map(record -> new Hit(record, score(query.text(), record.text())))
          .sorted(Comparator.comparing(Hit::score).reversed())
          .limit(query.k())
          .toList();
    }

    private double score(String query, String text) {
      float[] a = context.embedder().embed(query);
      float[] b = context.embedder().embed(text);
      return IntStream.range(0, a.length).mapToDouble(i -> a[i] * b[i]).sum();
    }

    @Override
    public void close() {
      redis.close();
    }
  }

  private Finding find(Supplier<String> ids, String folder) {
    return RecallCheck.longTerm(c -> new Facts(c, new Jedis(c.host(), c.port()), ids))
        .on(Server.redis())
        .contractText("memory: long-term\nids: store\naddedKeys: [stamp]")
        .faults()
        .seed(1)
        .scenarios(100)
        .stopAtFirstFinding()
        .reportsIn(reports.resolve(folder))
        .run()
        .findings()
        .get(0);
  }

  @Test
  void aFindingReadsTheSameWhateverIdsTheStoreGaveAndShowsNoAddedKey() throws IOException {
    AtomicInteger counter = new AtomicInteger();
    Finding random = find(() -> UUID.randomUUID().toString(), "random");
    Finding counted = find(() -> String.valueOf(counter.incrementAndGet()), "counted");

    assertThat(random.toString())
        .startsWith("resurrection: r1 ")
        .contains("delete(alice, r1)", "-> [r1: \"m1\"]")
        .isEqualTo(counted.toString().replace("/counted/", "/random/"));
    String report = random.report().orElseThrow().toString();
    assertThat(Files.readString(Path.of(report.replace(".json", ".html")))).contains("HDEL ns r1");
  }
}
