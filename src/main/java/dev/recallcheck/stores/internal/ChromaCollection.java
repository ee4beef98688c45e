package dev.recallcheck.stores.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.recallcheck.adapter.Embedder;
import dev.recallcheck.stores.internal.ChromaClient.ErrorStatus;
import java.io.IOException;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A collection that is created on first use, and again if someone deletes it. It remembers the
 * model that it was created with, because only that model's vectors can be compared with its own.
 */
public final class ChromaCollection {
  private static final String MODEL = "embedder_model";
  private static final int ATTEMPTS = 50;

  private final ChromaClient client;
  private final String name;
  private final Embedder newest;
  private final Map<String, Object> index;
  // Threads may race to set this: they get the same answer, and no lock is held over a request.
  private volatile @Nullable Found found;

  private record Found(String id, Embedder embedder) {}

  /**
   * Sends nothing yet.
   *
   * @param index HNSW settings for a new collection; none for Chroma's defaults
   */
  public ChromaCollection(
      ChromaClient client, String name, Embedder newest, Map<String, Object> index) {
    this.client = client;
    this.name = name;
    this.newest = newest;
    this.index = index;
  }

  /** A request for the records that have these ids. */
  public static ObjectNode byIds(Object ids) {
    return ExactJson.object().putPOJO("ids", ids);
  }

  /** The embedder that made this collection's vectors. */
  public Embedder embedder() throws IOException {
    return find().embedder();
  }

  /** Sends a request such as {@code get} or {@code delete}. */
  public JsonNode send(String action, JsonNode body) throws IOException {
    return sendEmbedded(action, embedder -> body);
  }

  /** Sends a request whose body holds vectors, which must come from the embedder passed to it. */
  public JsonNode sendEmbedded(String action, Function<Embedder, JsonNode> body)
      throws IOException {
    for (int attempt = 1; ; attempt++) {
      Found collection = find();
      try {
        return client.post("/" + collection.id() + "/" + action, body.apply(collection.embedder()));
      } catch (ErrorStatus e) {
        // The collection is gone (404) or going (412), so nothing of this request can remain.
        if ((e.status() != 404 && e.status() != 412) || attempt == ATTEMPTS) {
          throw e;
        }
        found = null;
      }
    }
  }

  private Found find() throws IOException {
    Found known = found;
    if (known == null) {
      JsonNode collection = getOrCreate();
      String model = collection.path("metadata").path(MODEL).asText(newest.model());
      Embedder embedder = model.equals(newest.model()) ? newest : newest.forModel(model);
      known = new Found(collection.path("id").asText(), embedder);
      found = known;
    }
    return known;
  }

  private JsonNode getOrCreate() throws IOException {
    ObjectNode request = ExactJson.object().put("name", name).put("get_or_create", true);
    request.putObject("metadata").put(MODEL, newest.model());
    if (!index.isEmpty()) {
      request.putObject("configuration").putPOJO("hnsw", index);
    }
    for (int attempt = 1; ; attempt++) {
      try {
        return client.post("", request);
      } catch (ErrorStatus e) {
        // The loser of a race to create the collection finds it when it asks again.
        if ((e.status() != 409 && e.status() != 500) || attempt == ATTEMPTS) {
          throw e;
        }
      }
    }
  }
}
