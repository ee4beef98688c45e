package dev.recallcheck.stores;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.stores.internal.Json;
import dev.recallcheck.stores.internal.Names;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A record as Chroma holds it: a fixed set of string fields in Chroma's metadata.
 *
 * <p>Chroma merges metadata, rounds doubles, refuses nested values, reserves some keys and lets
 * lists outlive their record. A single JSON string escapes all of that, and is replaced whole. The
 * vector is a field too, because Chroma can pair the one in its index with another write's fields.
 */
record Row(JsonNode fields) {
  private static final int VERSION = 1;

  static String key(String owner, String id) {
    return Names.join(owner, id);
  }

  /** A filter for the owner's rows. */
  static ObjectNode ownedBy(String owner) {
    return Json.object().put("owner", Names.join(owner));
  }

  /** A filter for the rows that are, or once were, readable by the user. */
  static ObjectNode flaggedFor(String user) {
    return Json.object().put(flag(user), true);
  }

  /** Every field but the vector. */
  static ObjectNode fieldsOf(String owner, MemoryRecord record, Set<String> readers) {
    Set<String> everyone = new TreeSet<>(readers);
    everyone.add(owner);
    ObjectNode fields =
        changes(record.text(), record.metadata())
            .put("version", VERSION)
            .put("id", Json.write(record.id()))
            .put("readers", Names.join(everyone.toArray(String[]::new)));
    fields.setAll(ownedBy(owner));
    everyone.forEach(reader -> fields.put(flag(reader), true));
    return fields;
  }

  /** The fields for whichever parts are given. Chroma's merge keeps the others. */
  static ObjectNode changes(
      @Nullable String text, @Nullable Map<String, @Nullable Object> metadata) {
    ObjectNode fields = Json.object();
    if (text != null) {
      fields.put("text", Json.write(text));
    }
    if (metadata != null) {
      fields.put("metadata", Json.write(Json.fromMetadata(metadata)));
    }
    return fields;
  }

  static void setVector(ObjectNode fields, float[] vector) {
    ByteBuffer bytes = ByteBuffer.allocate(Float.BYTES * vector.length);
    bytes.asFloatBuffer().put(vector);
    fields.put("vector", Base64.getEncoder().encodeToString(bytes.array()));
  }

  /** A former reader's flag survives the merge, so the list of readers has the last word. */
  boolean readableBy(String user) {
    return (":" + field("readers") + ":").contains(":" + Names.join(user) + ":");
  }

  MemoryRecord toRecord() {
    if (fields.path("version").asInt() != VERSION) {
      throw new IllegalStateException(
          "a stored record has format " + fields.get("version") + ", which is unknown");
    }
    return new MemoryRecord(
        Json.read(field("id")).asText(),
        Json.read(field("text")).asText(),
        Json.toMetadata(Json.read(field("metadata"))));
  }

  float[] vector() {
    byte[] bytes = Base64.getDecoder().decode(field("vector"));
    float[] vector = new float[bytes.length / Float.BYTES];
    ByteBuffer.wrap(bytes).asFloatBuffer().get(vector);
    return vector;
  }

  private String field(String name) {
    return fields.required(name).asText();
  }

  private static String flag(String reader) {
    return Names.join("reader", reader);
  }
}
