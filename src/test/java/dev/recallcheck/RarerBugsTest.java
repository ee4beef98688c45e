package dev.recallcheck;

import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.Embedder;
import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.LongTermMemory;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.Query;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.Jedis;

/** Kinds of bug that show only when several things meet, which the sweep must bring together. */
class RarerBugsTest {
  @TempDir Path reports;

  private Check<ConversationMemory> chat(Adapter.Factory<ConversationMemory> layer) {
    return RecallCheck.conversation(layer).faults();
  }

  private Check<LongTermMemory> records(Adapter.Factory<LongTermMemory> layer) {
    return RecallCheck.longTerm(layer).on(Server.none()).faults();
  }

  private void assertFinds(Check<?> check, String anomaly, int mostSteps) {
    Expect.finding(check.search("sweep").reportsIn(reports), anomaly, mostSteps);
  }

  @Test
  void escapingTheSeparatorButNotTheEscapeLeaks() {
    assertFinds(
        chat(
            context ->
                new ListMemory(context) {
                  @Override
                  protected String key(String user, String session) {
                    return user.replace(":", "%3A") + ":" + session.replace(":", "%3A");
                  }
                }),
        "leak",
        2);
  }

  @Test
  void aTextThatIsCutAt64KilobytesIsCorrupt() {
    assertFinds(
        chat(
            context ->
                new ListMemory(context) {
                  @Override
                  public void append(String user, String session, List<Message> messages)
                      throws Exception {
                    super.append(
                        user,
                        session,
                        messages.stream()
                            .map(Message::content)
                            .map(
                                text ->
                                    Message.of(text.substring(0, Math.min(text.length(), 65_535))))
                            .toList());
                  }
                }),
        "corruption",
        2);
  }

  @Test
  void aLongAppendThatGoesInPartsIsTorn() {
    assertFinds(
        chat(context ->
                new ListMemory(context) {
                  @Override
                  public void append(String user, String session, List<Message> messages)
                      throws Exception {
                    for (int from = 0; from < messages.size(); from += 100) {
                      super.append(
                          user,
                          session,
                          messages.subList(from, Math.min(from + 100, messages.size())));
                    }
                  }
                })
            .faults("crash"),
        "torn-record",
        3);
  }

  /** Writes a whole conversation back if its length is still the same, and starts again if not. */
  private static final class GuardedByLength extends ListMemory {
    private static final String WRITE =
        """
        if redis.call('LLEN', KEYS[1]) ~= ARGV[1] + 0 then return 0 end
        redis.call('DEL', KEYS[1])
        for i = 2, #ARGV do redis.call('RPUSH', KEYS[1], ARGV[i]) end
        return 1
        """;

    GuardedByLength(Context context) {
      super(context);
    }

    @Override
    public void append(String user, String session, List<Message> messages) {
      try (Jedis redis = connect()) {
        List<String> arguments;
        do {
          arguments = new ArrayList<>(redis.lrange(key(user, session), 0, -1));
          arguments.add(0, String.valueOf(arguments.size()));
          arguments.addAll(messages.stream().map(Message::content).toList());
        } while (redis.eval(WRITE, List.of(key(user, session)), arguments).equals(0L));
      }
    }

    @Override
    public void clear(String user, String session) {
      try (Jedis redis = connect()) {
        redis.del(key(user, session));
      }
    }
  }

  @Test
  void aVersionThatComesRoundAgainBringsClearedMessagesBack() {
    assertFinds(chat(GuardedByLength::new), "resurrection", 5);
  }

  /** A small correct store in memory. */
  private static class Records implements LongTermMemory {
    final Map<List<String>, MemoryRecord> held = new LinkedHashMap<>();
    private final Embedder embedder;

    Records(Context context) {
      this.embedder = context.embedder();
    }

    @Override
    public synchronized String put(Caller caller, MemoryRecord record) {
      held.put(List.of(caller.user(), record.id()), record);
      return record.id();
    }

    @Override
    public synchronized List<MemoryRecord> list(Caller caller) {
      return keys(caller).map(held::get).toList();
    }

    @Override
    public synchronized List<Hit> search(Caller caller, Query query) {
      return ranked(keys(caller), query)
          .limit(query.k())
          .map(key -> new Hit(held.get(key)))
          .toList();
    }

    Stream<List<String>> keys(Caller caller) {
      return held.keySet().stream().filter(key -> key.get(0).equals(caller.user()));
    }

    Stream<List<String>> ranked(Stream<List<String>> keys, Query query) {
      float[] wanted = embedder.embed(query.text());
      Map<List<String>, Double> scores = new LinkedHashMap<>();
      keys.forEach(
          key -> {
            float[] vector = vector(held.get(key).text());
            scores.put(
                key,
                IntStream.range(0, vector.length).mapToDouble(i -> vector[i] * wanted[i]).sum());
          });
      return scores.keySet().stream().sorted(Comparator.comparing(key -> -scores.get(key)));
    }

    float[] vector(String text) {
      return embedder.embed(text);
    }
  }

  @Test
  void aFilterAfterTheLimitLetsOneUserCrowdOutAnother() {
    assertFinds(
        records(
            context ->
                new Records(context) {
                  @Override
                  public synchronized List<Hit> search(Caller caller, Query query) {
                    return ranked(held.keySet().stream(), query)
                        .limit(5L * query.k())
                        .filter(key -> key.get(0).equals(caller.user()))
                        .limit(query.k())
                        .map(key -> new Hit(held.get(key)))
                        .toList();
                  }
                }),
        "wrong-search",
        4);
  }

  @Test
  void deletingOnlyTheFirstPageLeavesRecordsReadable() {
    assertFinds(
        records(
            context ->
                new Records(context) {
                  @Override
                  public synchronized void deleteAll(Caller caller) {
                    keys(caller).limit(100).toList().forEach(held::remove);
                  }
                }),
        "resurrection",
        3);
  }

  @Test
  void aDeletionThatSparesTheCachesOfARecordsReadersLeavesItReadable() {
    assertFinds(
        records(
            context ->
                new Records(context) {
                  private final Map<List<String>, Set<String>> readers = new HashMap<>();
                  private final Map<String, List<MemoryRecord>> lists = new HashMap<>();

                  @Override
                  public synchronized String share(
                      Caller caller, MemoryRecord record, Set<String> others) {
                    Set<String> former = readers.put(List.of(caller.user(), record.id()), others);
                    Stream.of(Set.of(caller.user()), others, former == null ? others : former)
                        .flatMap(Set::stream)
                        .forEach(lists::remove);
                    return super.put(caller, record);
                  }

                  @Override
                  public String put(Caller caller, MemoryRecord record) {
                    return share(caller, record, Set.of());
                  }

                  @Override
                  public synchronized void delete(Caller caller, String id) {
                    lists.remove(caller.user());
                    held.remove(List.of(caller.user(), id));
                  }

                  @Override
                  public synchronized List<MemoryRecord> list(Caller caller) {
                    return lists.computeIfAbsent(caller.user(), user -> super.list(caller));
                  }

                  @Override
                  Stream<List<String>> keys(Caller caller) {
                    Stream<List<String>> shared =
                        held.keySet().stream()
                            .filter(key -> readers.get(key).contains(caller.user()));
                    return Stream.concat(super.keys(caller), shared).distinct();
                  }
                }),
        "resurrection",
        4);
  }

  @Test
  void aVectorThatIsCachedByTheStartOfItsTextRanksWrongly() {
    assertFinds(
        records(
            context ->
                new Records(context) {
                  private final Map<String, float[]> cache = new HashMap<>();

                  @Override
                  float[] vector(String text) {
                    return cache.computeIfAbsent(
                        text.substring(0, Math.min(text.length(), 1024)),
                        start -> super.vector(text));
                  }
                }),
        "wrong-search",
        4);
  }

  @Test
  void aBatchThatEmbedsEachDistinctTextOncePairsTheLaterOnesWrongly() {
    assertFinds(
        records(
            context ->
                new Records(context) {
                  private final Map<String, String> embeddedAs = new HashMap<>();

                  @Override
                  public synchronized List<String> putAll(
                      Caller caller, List<MemoryRecord> records) {
                    List<String> distinct =
                        records.stream().map(MemoryRecord::text).distinct().toList();
                    for (int at = 0; at < records.size(); at++) {
                      embeddedAs.putIfAbsent(
                          records.get(at).text(), distinct.get(Math.min(at, distinct.size() - 1)));
                    }
                    return records.stream().map(record -> put(caller, record)).toList();
                  }

                  @Override
                  float[] vector(String text) {
                    return super.vector(embeddedAs.getOrDefault(text, text));
                  }
                }),
        "wrong-search",
        2);
  }
}
