package dev.recallcheck.stores;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.stores.internal.ExactJson;
import dev.recallcheck.stores.internal.StorageKeys;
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
record ChromaRow(JsonNode fields) {
  private static final int VERSION = 1;

  // Prefixed, because a list from any deleted collection can turn up on a row under its old key.
  private static final String FORMAT = "memory.format";
  private static final String OWNER = "memory.owner";
  private static final String ID = "memory.id";
  private static final String READERS = "memory.readers";
  private static final String TEXT = "memory.text";
  private static final String METADATA = "memory.metadata";
  private static final String VECTOR = "memory.vector";

  static String key(String owner, String id) {
    return StorageKeys.join(owner, id);
  }

  /** A filter for the owner's rows. */
  static ObjectNode ownedBy(String owner) {
    return ExactJson.object().put(OWNER, StorageKeys.join(owner));
  }

  /** A request for the rows that are, or once were, readable by the user. */
  static ObjectNode flaggedFor(String user) {
    return ExactJson.object().set("where", ExactJson.object().put(flag(user), true));
  }

  /** Every field but the vector. */
  static ObjectNode fieldsOf(String owner, MemoryRecord record, Set<String> readers) {
    Set<String> everyone = new TreeSet<>(readers);
    everyone.add(owner);
    ObjectNode fields =
        changes(record.text(), record.metadata())
            .put(FORMAT, VERSION)
            .put(ID, ExactJson.write(record.id()))
            .put(READERS, StorageKeys.join(everyone.toArray(String[]::new)));
    fields.setAll(ownedBy(owner));
    everyone.forEach(reader -> fields.put(flag(reader), true));
    return fields;
  }

  /** The fields for whichever parts are given. Chroma's merge keeps the others. */
  static ObjectNode changes(
      @Nullable String text, @Nullable Map<String, @Nullable Object> metadata) {
    ObjectNode fields = ExactJson.object();
    if (text != null) {
      fields.put(TEXT, ExactJson.write(text));
    }
    if (metadata != null) {
      fields.put(METADATA, ExactJson.write(ExactJson.fromMetadata(metadata)));
    }
    return fields;
  }

  static void setVector(ObjectNode fields, float[] vector) {
    ByteBuffer bytes = ByteBuffer.allocate(Float.BYTES * vector.length);
    bytes.asFloatBuffer().put(vector);
    fields.put(VECTOR, Base64.getEncoder().encodeToString(bytes.array()));
  }

  /** A former reader's flag survives the merge, so the list of readers has the last word. */
  boolean readableBy(String user) {
    return (":" + field(READERS) + ":").contains(":" + StorageKeys.join(user) + ":");
  }

  MemoryRecord toRecord() {
    return new MemoryRecord(
        ExactJson.read(field(ID)).asText(),
        ExactJson.read(field(TEXT)).asText(),
        ExactJson.toMetadata(ExactJson.read(field(METADATA))));
  }

  float[] vector() {
    byte[] bytes = Base64.getDecoder().decode(field(VECTOR));
    float[] vector = new float[bytes.length / Float.BYTES];
    ByteBuffer.wrap(bytes).asFloatBuffer().get(vector);
    return vector;
  }

  private String field(String name) {
    if (fields.path(FORMAT).asInt() != VERSION || !fields.has(name)) {
      throw new IllegalStateException(
          "cannot read %s from a stored record of format %s (format %s is known)"
              .formatted(name, fields.get(FORMAT), VERSION));
    }
    return fields.path(name).asText();
  }

  private static String flag(String reader) {
    return StorageKeys.join("reader", reader);
  }
}
