package dev.recallcheck.stores;

import static dev.recallcheck.stores.ChromaRow.flaggedFor;
import static dev.recallcheck.stores.internal.ChromaCollection.byIds;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.stores.internal.ChromaClient.ErrorStatus;
import dev.recallcheck.stores.internal.ChromaCollection;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Reads rows. Every row comes from a plain {@code get}, the only read that Chroma keeps whole
 * beside a write. Its index loses live records after updates, so it only proposes candidates, and
 * only for users with too many rows to scan.
 */
record ChromaRowReader(ChromaCollection collection) {
  private static final int FLOATS_PER_SCAN = 32_768;
  private static final int ALWAYS_SCANNED = 128;
  private static final int MAX_CANDIDATES = 4_096;
  // Chroma fails to give the fields of more than 32,766 rows at once.
  private static final int ROWS_PER_READ = 10_000;

  Optional<ChromaRow> byKey(String key) throws IOException {
    return get(byIds(List.of(key))).stream().findFirst();
  }

  List<ChromaRow> readableBy(String user) throws IOException {
    List<ChromaRow> rows = get(flaggedFor(user).put("limit", ROWS_PER_READ + 1));
    return onlyReadable(user, rows.size() <= ROWS_PER_READ ? rows : inPages(user));
  }

  /**
   * Pages by offset would skip a row whenever an earlier one is deleted. Chroma gives any number of
   * keys at once, so the pages are cut from those.
   */
  private List<ChromaRow> inPages(String user) throws IOException {
    JsonNode reply = collection.send("get", flaggedFor(user).putPOJO("include", List.of()));
    List<JsonNode> keys = new ArrayList<>();
    reply.path("ids").forEach(keys::add);
    List<ChromaRow> rows = new ArrayList<>();
    for (int from = 0; from < keys.size(); from += ROWS_PER_READ) {
      List<JsonNode> page = keys.subList(from, Math.min(keys.size(), from + ROWS_PER_READ));
      rows.addAll(get(byIds(page)));
    }
    return rows;
  }

  List<Hit> search(String user, Query query) throws IOException {
    int scanLimit = Math.max(ALWAYS_SCANNED, FLOATS_PER_SCAN / collection.embedder().dimensions());
    int pageLimit = Math.min(scanLimit, ROWS_PER_READ);
    List<ChromaRow> page = get(flaggedFor(user).put("limit", pageLimit + 1));
    List<ChromaRow> readable = onlyReadable(user, page);
    float[] target = collection.embedder().embed(query.text());
    HitRanking ranking = new HitRanking(query, target);
    if (page.size() <= pageLimit) {
      return ranking.best(readable);
    }
    if (readable.size() > scanLimit) {
      List<ChromaRow> candidates = candidates(user, target, query.k());
      if (ranking.isFilledBy(candidates)) {
        return ranking.best(candidates);
      }
    }
    return ranking.best(readableBy(user));
  }

  /** More than k, as some will fail the filter or be gone by the time that they are read. */
  private List<ChromaRow> candidates(String user, float[] target, int k) throws IOException {
    ObjectNode request = flaggedFor(user).put("n_results", Math.min(MAX_CANDIDATES, 4L * k + 64));
    request.putPOJO("query_embeddings", List.of(target)).putArray("include");
    JsonNode keys;
    try {
      keys = collection.send("query", request).path("ids").path(0);
    } catch (ErrorStatus e) {
      // A query that overlaps a write sometimes fails, and a scan can answer in its place.
      if (e.status() == 500) {
        return List.of();
      }
      throw e;
    }
    return keys.isEmpty() ? List.of() : onlyReadable(user, get(byIds(keys)));
  }

  private List<ChromaRow> get(ObjectNode request) throws IOException {
    request.putArray("include").add("metadatas");
    List<ChromaRow> rows = new ArrayList<>();
    collection.send("get", request).path("metadatas").forEach(row -> rows.add(new ChromaRow(row)));
    return rows;
  }

  private static List<ChromaRow> onlyReadable(String user, List<ChromaRow> rows) {
    return rows.stream().filter(row -> row.readableBy(user)).toList();
  }
}
