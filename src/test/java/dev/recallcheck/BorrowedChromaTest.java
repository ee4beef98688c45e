package dev.recallcheck;

import static dev.recallcheck.UsersServer.chroma;
import static dev.recallcheck.internal.launch.ServerFixtures.CHROMA;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.LongTermMemory;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.stores.ChromaLongTermMemory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A check on a user's Chroma changes only what it has made. */
class BorrowedChromaTest {
  private static final String LENT = "/scratch/collections";
  private static final String REAL = "/default_database/collections";

  @TempDir Path reports;
  private final UsersServer server = new UsersServer(CHROMA);

  private interface Extra {
    void run(Context context) throws IOException;
  }

  @BeforeEach
  void makeTheDatabase() throws IOException {
    chroma(server.port, "POST", "", "{'name':'scratch'}");
  }

  @AfterEach
  void stop() {
    server.close();
  }

  /**
   * A correct layer that does more before each put. The gate leads its requests to the lent
   * database.
   */
  private Check<LongTermMemory> checkThatAlso(Extra extra) {
    return RecallCheck.<LongTermMemory>longTerm(
            c ->
                new ChromaLongTermMemory(c.host(), c.port(), c.namespace(), c.embedder()) {
                  @Override
                  public String put(Caller caller, MemoryRecord record) throws IOException {
                    extra.run(c);
                    return super.put(caller, record);
                  }
                })
        .on(Server.chroma().url(server.url("/default_tenant/scratch")))
        .contract("models/chroma.yaml")
        .faults("none")
        .seed(1)
        .scenarios(2)
        .reportsIn(reports);
  }

  /** Adds a record to a collection, which it makes if need be, and returns all the metadata. */
  private static String add(int port, String collections, String name, String metadata)
      throws IOException {
    String create = "{'name':'" + name + "','get_or_create':true}";
    String path = collections + "/" + chroma(port, "POST", collections, create).path("id").asText();
    String record = "{'ids':['%s'],'embeddings':[[1,2]],'metadatas':[%s]}";
    chroma(port, "POST", path + "/add", record.formatted(UUID.randomUUID(), metadata));
    return chroma(port, "POST", path + "/get", "{}").path("metadatas").toString();
  }

  private void assertLaterRecordsHaveNoTags() throws IOException {
    for (int i = 0; i < 12; i++) {
      assertThat(add(server.port, REAL, "real", "{'k':1}")).doesNotContain("tags");
    }
    assertThat(chroma(server.port, "GET", LENT, "")).isEmpty();
  }

  @Test
  void aLayerThatDeletesACollectionWithListMetadataIsStoppedFirst() throws IOException {
    Check<?> check =
        checkThatAlso(
            c -> {
              String name = "draft-" + UUID.randomUUID();
              add(c.port(), REAL, name, "{'tags':['ours']}");
              chroma(c.port(), "DELETE", REAL + "/" + name, "");
            });
    assertThatThrownBy(check::run).hasMessageContaining("list metadata");
    assertLaterRecordsHaveNoTags();
  }

  @Test
  void aLayerMayDeleteACollectionBeforeAnyListAndOurOwnCleaningLeavesNoList() throws IOException {
    Result result =
        checkThatAlso(
                c -> {
                  if (chroma(c.port(), "GET", REAL + "_count", "").asInt() == 0) {
                    add(c.port(), REAL, "draft", "{'k':1}");
                    chroma(c.port(), "DELETE", REAL + "/draft", "");
                  }
                  add(c.port(), REAL, "kept", "{'tags':['ours']}");
                  assertThat(chroma(c.port(), "GET", REAL + "?limit=1", "")).hasSize(1);
                  assertThat(chroma(c.port(), "GET", REAL, "").toString()).doesNotContain("in-use");
                })
            .run();
    assertThat(result.holds()).as("%s", result).isTrue();
    assertLaterRecordsHaveNoTags();
  }

  @Test
  void anotherProgramsCollectionIsKeptAndStopsTheCheck() throws IOException {
    Check<?> check =
        checkThatAlso(
            c -> {
              add(server.port, LENT, "theirs", "{'k':1}");
              chroma(c.port(), "DELETE", REAL + "/theirs", "");
            });
    assertThatThrownBy(check::run).hasMessageContaining("data that the check did not make");
    assertThat(chroma(server.port, "GET", LENT, ""))
        .map(c -> c.path("name").asText())
        .containsExactly("theirs");
  }

  @Test
  void aSecondCheckIsRefusedUntilTheFirstHasEnded() {
    Check<?> check = checkThatAlso(c -> {});
    try (RunningCheck first = check.open()) {
      assertThatThrownBy(check::run, "while %s is open", first)
          .hasMessageContaining("in use by another check");
    }
    assertThat(check.run().holds()).isTrue();
  }
}
