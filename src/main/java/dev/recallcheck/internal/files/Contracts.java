package dev.recallcheck.internal.files;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.recallcheck.internal.format.Documents;
import dev.recallcheck.internal.format.FileType;
import dev.recallcheck.internal.format.Json;
import dev.recallcheck.internal.format.Node;
import dev.recallcheck.internal.format.Resources;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.model.AcceptedInput;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.ContractKey;
import dev.recallcheck.internal.model.Memory;
import dev.recallcheck.internal.model.OperationType;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Contracts to and from their files. */
public final class Contracts {
  private Contracts() {}

  public static Contract load(Path file) {
    return parse(Documents.read(file, FileType.CONTRACT), file.toString());
  }

  public static Contract parse(String yaml, String source) {
    return ContractReader.read(Documents.yaml(yaml, source));
  }

  /** The contract that says nothing but the kind of memory. */
  public static Contract defaults(Memory memory) {
    String file = "the default contract";
    Node name = new Node(file, 1, "memory", memory.name());
    return ContractReader.read(new Node(file, 1, file, Map.of(name.name(), name)));
  }

  /** One of the contracts in {@code models/}, which are packed into the jar. */
  public static Contract packed(String name) {
    return parse(Resources.text("models/" + name), name);
  }

  /** The contract with these YAML lines in the place of its own. */
  public static Contract with(Contract contract, String lines) {
    ObjectNode json = toJson(contract);
    json.setAll((ObjectNode) Json.tree(Documents.yaml(lines, "a change").plainMap()));
    return ContractReader.read(
            Documents.json(json.toString(), "a changed contract", FileType.CONTRACT))
        .inCheckOf(contract);
  }

  /** Every key is written, so that a report does not depend on what the defaults are. */
  public static ObjectNode toJson(Contract contract) {
    ObjectNode own = Json.object();
    for (ContractKey<?> key : contract.memory().keys()) {
      contract.find(key).ifPresent(value -> own.set(key.name(), word(value)));
    }
    ObjectNode json = Json.object().put("memory", contract.memory().name());
    // Committed reports have a memory's only key beside its name, and several keys at the end.
    json.setAll(own.size() == 1 ? own : Json.object());
    Contract.Expiry expiry = contract.expiry();
    if (expiry != null) {
      json.put("ttl", Show.duration(expiry.ttl())).set("refreshOn", word(expiry.refreshOn()));
      if (!expiry.slack().isZero()) {
        json.put("ttlSlack", Show.duration(expiry.slack()));
      }
    }
    ObjectNode consistency = json.putObject("consistency");
    Contract.Visibility visibility = contract.visibility();
    visibility.reads().forEach((read, level) -> consistency.put(read.spelling(), Words.of(level)));
    if (visibility.deadline() != null) {
      json.put("deadline", Show.duration(visibility.deadline()));
    }
    json.put("concurrentCalls", contract.concurrentCalls());
    if (contract.conflicts()) {
      json.put("conflicts", true);
    }
    json.set("atomic", Json.tree(contract.atomic().stream().map(OperationType::spelling).toList()));
    json.put("durability", Words.of(contract.durability()));
    if (!contract.recovery().isZero()) {
      json.put("recovery", Show.duration(contract.recovery()));
    }
    json.put("numbers", Words.of(contract.fields().numbers()));
    json.set("addedKeys", Json.tree(new TreeSet<>(contract.fields().addedKeys())));
    json.set("upgrades", word(contract.upgrades()));
    if (!contract.input().equals(AcceptedInput.ANY)) {
      json.set("input", AcceptedInputJson.write(contract.input()));
    }
    return json.setAll(own);
  }

  /** A constant as its word, a set of them as a list of words, and a number as it is. */
  private static JsonNode word(Object value) {
    if (value instanceof Set<?> constants) {
      return Json.tree(constants.stream().sorted().map(Contracts::word).toList());
    }
    return Json.tree(value instanceof Enum<?> constant ? Words.of(constant) : value);
  }
}
