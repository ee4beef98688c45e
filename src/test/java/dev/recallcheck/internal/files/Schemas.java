package dev.recallcheck.internal.files;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.JsonSchema;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SpecVersion;
import com.networknt.schema.ValidationMessage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The files in schemas/: what they accept, and which of their parts speak of which value. */
final class Schemas {
  static final JsonSchemaFactory FACTORY =
      JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V202012);

  private final Map<Format, JsonSchema> validators = new EnumMap<>(Format.class);
  private final Map<Path, JsonNode> files = new HashMap<>();
  private final Map<JsonNode, JsonSchema> conditions = new HashMap<>();

  record Part(Path file, JsonNode json) {
    Part at(String key) {
      return new Part(file, json.path(key));
    }
  }

  Set<ValidationMessage> problems(Format format, JsonNode value) {
    return validators
        .computeIfAbsent(
            format, f -> FACTORY.getSchema(SchemaLocation.of(f.schema().toUri().toString())))
        .validate(value);
  }

  JsonNode file(Path file) {
    return files.computeIfAbsent(
        file,
        unused -> {
          try {
            return Format.JSON.readTree(file.toFile());
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  /** For each place in a value that the schema describes, the parts that apply there. */
  Map<JsonPointer, List<Part>> parts(Format format, JsonNode value) {
    Map<JsonPointer, List<Part>> parts = new LinkedHashMap<>();
    walk(new Part(format.schema(), file(format.schema())), value, JsonPointer.empty(), parts);
    return parts;
  }

  private void walk(Part part, JsonNode value, JsonPointer at, Map<JsonPointer, List<Part>> parts) {
    JsonNode schema = part.json();
    if (!schema.isObject()) {
      return;
    }
    parts.computeIfAbsent(at, unused -> new ArrayList<>()).add(part);
    if (schema.has("$ref")) {
      String[] target = (schema.get("$ref").asText() + "#").split("#", -1);
      Path file = target[0].isEmpty() ? part.file() : part.file().resolveSibling(target[0]);
      walk(new Part(file, file(file).at(target[1])), value, at, parts);
    }
    schema.path("allOf").forEach(each -> walk(new Part(part.file(), each), value, at, parts));
    if (schema.has("if")) {
      JsonSchema condition = conditions.computeIfAbsent(schema.get("if"), FACTORY::getSchema);
      walk(part.at(condition.validate(value).isEmpty() ? "then" : "else"), value, at, parts);
    }
    value
        .fieldNames()
        .forEachRemaining(
            key ->
                walk(part.at("properties").at(key), value.get(key), at.appendProperty(key), parts));
    for (int i = 0; value.isArray() && i < value.size(); i++) {
      walk(part.at("items"), value.get(i), at.appendIndex(i), parts);
    }
  }
}
