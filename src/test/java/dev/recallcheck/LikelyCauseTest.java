package dev.recallcheck;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.LongTermMemory;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.stores.internal.ChromaClient;
import dev.recallcheck.stores.internal.ChromaCollection;
import dev.recallcheck.stores.internal.ExactJson;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisDataException;

/** The causes that no specimen shows, since the specimens write by script. */
class LikelyCauseTest {
  private static final String EXPIRING = "memory: conversation\nttl: 1h\nrefreshOn: [write]";

  @TempDir Path reports;

  /** Its keys are inside the namespace, so that a plain scenario runs past the gate. */
  private static class Layer extends ListMemory {
    Layer(Context context) {
      super(context);
    }

    @Override
    protected String key(String user, String session) {
      return context.namespace() + ":" + super.key(user, session);
    }
  }

  private String finding(
      Adapter.Factory<Layer> layer, UnaryOperator<Check<ConversationMemory>> more) {
    return finding(more.apply(RecallCheck.conversation(layer).faults()));
  }

  private String finding(Check<?> check) {
    Result result = check.seed(1).scenarios(400).stopAtFirstFinding().reportsIn(reports).run();
    assertThat(result.findings()).as(result.toString()).hasSize(1);
    return result.findings().get(0).toString();
  }

  @Test
  void aClearThatListsItsKeysSendsAnIdAsAPattern() {
    Adapter.Factory<Layer> layer =
        context ->
            new Layer(context) {
              @Override
              public void clear(String user, String session) {
                try (Jedis redis = connect()) {
                  redis.del(key(user, session));
                  if (session.equals("*")) {
                    redis.keys(key(user, session)).forEach(redis::del);
                  }
                }
              }
            };

    assertThat(finding(layer, check -> check))
        .containsPattern("Likely cause: KEYS ns:\\S+\\*, sent for .* also matches the key ns:");
  }

  @Test
  void aListThatNeverGetsAnExpiryIsNamed() {
    assertThat(finding(Layer::new, check -> check.contractText(EXPIRING)))
        .startsWith("missed-expiry")
        .contains("Likely cause: no request gives the key ns:5:alice:s1 an expiry");
  }

  @Test
  void aSetThatTakesTheExpiryOffIsNamed() {
    Adapter.Factory<Layer> layer =
        context ->
            new Layer(context) {
              @Override
              public void append(String user, String session, List<Message> messages) {
                try (Jedis redis = connect()) {
                  String old = redis.get(key(user, session));
                  String more =
                      messages.stream().map(m -> m.content() + "\1").reduce("", String::concat);
                  redis.set(key(user, session), old == null ? more : old + more);
                  if (old == null) {
                    redis.expire(key(user, session), 3600);
                  }
                }
              }

              @Override
              public List<Message> history(String user, String session) {
                try (Jedis redis = connect()) {
                  String all = redis.get(key(user, session));
                  List<String> parts = List.of((all == null ? "" : all).split("\1", -1));
                  return parts.subList(0, parts.size() - 1).stream().map(Message::of).toList();
                }
              }
            };

    assertThat(finding(layer, check -> check.contractText(EXPIRING + "\nconcurrentCalls: false")))
        .contains("Likely cause: SET takes the expiry off the key ns:5:alice:s1");
  }

  @Test
  void anErrorThatTheLayerSwallowsIsNamed() {
    Adapter.Factory<Layer> layer =
        context ->
            new Layer(context) {
              @Override
              public void append(String user, String session, List<Message> messages)
                  throws Exception {
                try {
                  super.append(user, session, messages);
                } catch (JedisDataException ignored) {
                  // The bug.
                }
              }
            };

    assertThat(finding(layer, check -> check.faults("refuse")))
        .contains("Likely cause: append returns as if all were well, although its RPUSH failed");
  }

  /** Keeps the records of all users in one collection, and reads it whole. */
  private static final class Unfiltered implements LongTermMemory {
    private final ChromaClient client;
    private final ChromaCollection all;

    Unfiltered(Context context) {
      client = new ChromaClient(context.host(), context.port());
      all = new ChromaCollection(client, context.namespace(), context.embedder(), Map.of());
    }

    @Override
    public String put(Caller caller, MemoryRecord record) throws IOException {
      ObjectNode request = ExactJson.object().putPOJO("ids", List.of(record.id()));
      request.putPOJO("documents", List.of(record.text()));
      request.putPOJO("embeddings", List.of(all.embedder().embed(record.text())));
      all.send("upsert", request);
      return record.id();
    }

    @Override
    public List<Hit> search(Caller caller, Query query) throws IOException {
      ObjectNode request = ExactJson.object().put("n_results", query.k());
      request.putPOJO("query_embeddings", List.of(all.embedder().embed(query.text())));
      JsonNode reply = all.send("query", request);
      return IntStream.range(0, reply.at("/ids/0").size())
          .mapToObj(
              i ->
                  new MemoryRecord(
                      reply.at("/ids/0/" + i).asText(), reply.at("/documents/0/" + i).asText()))
          .map(record -> new Hit(record, null))
          .toList();
    }

    @Override
    public void close() {
      client.close();
    }
  }

  @Test
  void aReadOfASharedCollectionWithoutAFilterIsNamed() {
    assertThat(finding(RecallCheck.longTerm(Unfiltered::new).faults()))
        .startsWith("leak")
        .containsPattern(
            "Likely cause: (alice and bob|bob and alice) share one collection, and POST query has no filter");
  }
}
