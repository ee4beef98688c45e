package dev.recallcheck;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.LongTermMemory;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.controls.SynchronizedMemory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisException;
import redis.clients.jedis.params.SetParams;

/** Kinds of bug that no specimen has. Each needs another part of the engine. */
class OtherBugsTest {
  @TempDir Path reports;

  private Check<ConversationMemory> check(Adapter.Factory<ConversationMemory> layer) {
    return RecallCheck.conversation(layer).seed(1).scenarios(400).reportsIn(reports);
  }

  /** Caches each history, and forgets it when this instance writes. */
  private static final class Caching extends ListMemory {
    private final Map<String, List<Message>> cache = new ConcurrentHashMap<>();

    Caching(Context context) {
      super(context);
    }

    @Override
    public void append(String user, String session, List<Message> messages) throws Exception {
      try {
        super.append(user, session, messages);
      } finally {
        cache.remove(key(user, session));
      }
    }

    @Override
    public List<Message> history(String user, String session) throws Exception {
      List<Message> history = cache.get(key(user, session));
      if (history == null) {
        history = super.history(user, session);
        cache.put(key(user, session), history);
      }
      return history;
    }
  }

  @Test
  void oneReplicasStaleCacheShowsAndTheReportNamesTheWeakerContract() {
    Finding finding = Expect.finding(check(Caching::new).faults(), "lost-write", 3);
    assertThat(finding.toString())
        .contains("an instance for each client", "consistency: {history: read-your-writes}");
  }

  @Test
  void aStaleCacheFillOnOneInstanceNeedsAReplyHeldBack() {
    Finding finding =
        Expect.finding(check(Caching::new).faults().sharedInstance(), "lost-write", 3);
    assertThat(finding.replayRate()).isEqualTo(1);
    assertThat(finding.report().orElseThrow()).content().contains("\"split\":true");
  }

  @Test
  void aMonitorGuardsOneInstanceAndNotTwo() {
    Finding finding =
        Expect.finding(
            check(SynchronizedMemory::new).contract("models/redis.yaml").faults(), "lost-write", 3);
    assertThat(finding.toString()).contains("concurrentCalls: false");
  }

  @Test
  void aRaceThatSendsNoRequestIsFoundByFreeThreads() {
    Adapter.Factory<ConversationMemory> sharesAField =
        context ->
            new ListMemory(context) {
              private volatile List<Message> pending = List.of();

              @Override
              public void append(String user, String session, List<Message> messages)
                  throws Exception {
                pending = messages;
                Thread.sleep(2);
                super.append(user, session, pending);
              }
            };
    Finding finding = Expect.finding(check(sharesAField).faults().sharedInstance());

    assertThat(finding.toString()).contains("threads run freely");
    assertThat(finding.replayRate()).isPositive();
  }

  @Test
  void aSwallowedErrorIsALostWrite() {
    Adapter.Factory<ConversationMemory> swallows =
        context ->
            new ListMemory(context) {
              @Override
              public void append(String user, String session, List<Message> messages)
                  throws Exception {
                try {
                  super.append(user, session, messages);
                } catch (JedisException e) {
                  return;
                }
              }
            };
    assertThat(Expect.finding(check(swallows).faults("refuse"), "lost-write", 3).toString())
        .contains("the server refuses that request");
  }

  @Test
  void aBatchWrittenOneByOneIsTornUnlessTheContractSaysSo() {
    Adapter.Factory<ConversationMemory> oneByOne =
        context ->
            new ListMemory(context) {
              @Override
              public void append(String user, String session, List<Message> messages)
                  throws Exception {
                for (Message message : messages) {
                  super.append(user, session, List.of(message));
                }
              }
            };
    assertThat(Expect.finding(check(oneByOne), "torn-record", 3).toString())
        .contains("atomic: [replace]");
    Expect.pass(
        check(oneByOne).contractText("{memory: conversation, atomic: [replace]}").scenarios(50));
  }

  @Test
  void aLayerThatNeverReconnectsIsAnError() {
    Adapter.Factory<ConversationMemory> oneConnection =
        context ->
            new ListMemory(context) {
              private boolean broken;

              @Override
              public List<Message> history(String user, String session) throws Exception {
                if (broken) {
                  throw new IOException("the connection is broken");
                }
                broken = true;
                List<Message> history = super.history(user, session);
                broken = false;
                return history;
              }
            };
    assertThat(Expect.finding(check(oneConnection).faults("refuse"), "error", 2).toString())
        .contains("the connection is broken", "It was thrown at:", "history(OtherBugsTest.java:");
  }

  @Test
  void aLockWithoutALeaseHangsAfterACrash() {
    Adapter.Factory<ConversationMemory> locksForEver =
        context ->
            new ListMemory(context) {
              @Override
              public void append(String user, String session, List<Message> messages)
                  throws Exception {
                try (Jedis redis = connect()) {
                  while (redis.set("lock", "1", new SetParams().nx()) == null) {
                    Thread.sleep(5);
                  }
                  super.append(user, session, messages);
                  redis.del("lock");
                }
              }
            };
    Expect.finding(check(locksForEver).faults("crash"), "hang", 3);
  }

  @Test
  void aLayerThatCannotBeOpenedOverItsOwnDataIsAnError() {
    Adapter.Factory<ConversationMemory> onlyOnEmpty =
        context -> {
          try (Jedis redis = new Jedis(context.url())) {
            assertThat(redis.dbSize()).isZero();
          }
          return new ListMemory(context);
        };
    assertThat(Expect.finding(check(onlyOnEmpty).faults("reopen"), "error", 2).toString())
        .contains("opening the layer failed");
  }

  /** Records in a Redis hash. An update reads the record, and writes all of it back. */
  private record RewritingRecords(Context context, Jedis redis) implements LongTermMemory {
    private static final ObjectMapper JSON = new ObjectMapper();

    @Override
    public Set<Feature> features() {
      return Set.of(Feature.STRING_METADATA);
    }

    @Override
    public String put(Caller caller, MemoryRecord record) throws IOException {
      redis.hset(caller.user(), record.id(), JSON.writeValueAsString(record));
      return record.id();
    }

    @Override
    public void update(Caller caller, String id, String text, Map<String, Object> metadata)
        throws IOException {
      String held = redis.hget(caller.user(), id);
      if (held != null) {
        MemoryRecord old = JSON.readValue(held, MemoryRecord.class);
        put(
            caller,
            new MemoryRecord(
                id,
                text == null ? old.text() : text,
                metadata == null ? old.metadata() : metadata));
      }
    }

    @Override
    public List<Hit> search(Caller caller, Query query) throws IOException {
      float[] wanted = context.embedder().embed(query.text());
      List<Hit> hits = new ArrayList<>();
      for (String held : redis.hvals(caller.user())) {
        MemoryRecord record = JSON.readValue(held, MemoryRecord.class);
        float[] vector = context.embedder().embed(record.text());
        hits.add(
            new Hit(
                record,
                IntStream.range(0, vector.length).mapToDouble(i -> vector[i] * wanted[i]).sum()));
      }
      return hits.stream()
          .sorted(Comparator.comparing(Hit::score).reversed())
          .limit(query.k())
          .toList();
    }

    @Override
    public void close() {
      redis.close();
    }
  }

  @Test
  void anUpdateThatWritesTheWholeRecordBackUndoesAnother() {
    Check<?> check =
        RecallCheck.longTerm(context -> new RewritingRecords(context, new Jedis(context.url())))
            .on(Server.redis())
            .faults()
            .seed(1)
            .scenarios(72)
            .reportsIn(reports);

    assertThat(Expect.finding(check).toString()).contains("update(alice, r1", "4 steps");
  }
}
