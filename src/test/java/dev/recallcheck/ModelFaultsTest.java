package dev.recallcheck;

import static java.net.http.HttpResponse.BodyHandlers.discarding;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.HeapLayers.Records;
import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.LongTermMemory;
import dev.recallcheck.adapter.MemoryRecord;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpTimeoutException;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The embedder and the chat model are behind the gate, whatever the store is. */
class ModelFaultsTest {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  @TempDir Path reports;

  private Check<LongTermMemory> check(Adapter.Factory<LongTermMemory> layer) {
    return RecallCheck.longTerm(layer).on(Server.none()).seed(1).scenarios(400).reportsIn(reports);
  }

  /**
   * Asks the chat model before each put, and gives the put up silently if that throws such an
   * exception.
   */
  private static LongTermMemory givingUpOn(Class<? extends IOException> failure, Context context) {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(context.chat().url() + "/chat/completions"))
            .timeout(Duration.ofMillis(900))
            .POST(HttpRequest.BodyPublishers.ofString("{\"messages\":[]}"))
            .build();
    return new Records(context.embedder()) {
      @Override
      public String put(Caller caller, MemoryRecord record) {
        try {
          if (HTTP.send(request, discarding()).statusCode() != 200) {
            throw new ConnectException("refused");
          }
        } catch (IOException | InterruptedException e) {
          if (failure.isInstance(e)) {
            return record.id();
          }
          throw new IllegalStateException(e);
        }
        return super.put(caller, record);
      }
    };
  }

  @Test
  void aLayerThatSwallowsARefusalOfTheModelIsFoundWithoutAServer() {
    Check<?> check = check(context -> givingUpOn(ConnectException.class, context)).faults("refuse");
    assertThat(Expect.finding(check, "lost-write", 3).toString()).contains("chat model");
  }

  @Test
  void aLayerThatSwallowsItsOwnTimeoutIsFoundByASlowAnswer() {
    Check<?> check =
        check(context -> givingUpOn(HttpTimeoutException.class, context)).faults("slow");
    assertThat(Expect.finding(check, "lost-write", 3).toString()).contains("slow");
  }

  @Test
  void aLayerThatStoresWhatAStrictEmbedderRefusesIsFoundOnlyUnderThatKey() {
    Check<?> check = check(context -> new Records(context.embedder())).faults().search("sweep");
    Expect.pass(check);
    assertThat(
            Expect.finding(check.contractText("{memory: long-term, embedder: strict}")).toString())
        .contains("the embedder refuses");
  }
}
