package dev.recallcheck.internal.files;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.recallcheck.adapter.Caller;
import dev.recallcheck.internal.format.Json;
import dev.recallcheck.internal.format.Node;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Memories;
import dev.recallcheck.internal.model.Memory;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.OperationType.Trait;
import dev.recallcheck.internal.model.ReportedOperationType;
import dev.recallcheck.internal.model.ValueJson;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The one JSON spelling of an operation, which follows from its declaration. */
public final class OperationJson {
  private static final List<String> KEYS = List.of("op", "user", "session");
  private static final List<String> KEYS_WITH_AGENT = List.of("op", "user", "session", "agent");

  private static final Caller ANYONE = new Caller("", "", "");

  private OperationJson() {}

  /** Writes a plain message as a bare string. */
  public static void write(Operation operation, ObjectNode json) {
    write(operation, json, true);
  }

  /** Writes every message as an object. */
  public static void writeInFull(Operation operation, ObjectNode json) {
    write(operation, json, false);
  }

  private static void write(Operation operation, ObjectNode json, boolean brief) {
    Caller caller = operation.caller();
    String prefix = operation.type().has(Trait.OWN) ? ReportedOperationType.PREFIX : "";
    json.put("op", prefix + operation.type().spelling()).put("user", caller.user());
    Optional.ofNullable(caller.session()).ifPresent(session -> json.put("session", session));
    Optional.ofNullable(caller.agent()).ifPresent(agent -> json.put("agent", agent));
    for (Argument<?> argument : operation.type().arguments()) {
      Object value = operation.find(argument).orElse(null);
      if (value != null && argument.keys().size() > 1) {
        json.setAll((ObjectNode) Json.tree(ValueJson.write(value, brief)));
      } else if (value != null) {
        json.set(argument.key(), Json.tree(ValueJson.write(value, brief)));
      }
    }
  }

  /** Writes what a call returned as its {@code result}, if it returned anything. */
  static void writeResult(Call call, ObjectNode json) {
    if (!(call.answer() instanceof Answer.Done)) {
      Object result = call.type().answer().write(call.answer());
      json.set("result", result == null ? json.nullNode() : Json.tree(result));
    }
  }

  /**
   * Reads an operation from a map.
   *
   * @param otherKeys the keys that may stand beside the operation's own
   */
  public static Operation read(Node json, Memory memory, List<String> otherKeys) {
    OperationType type = type(json, List.of(memory), otherKeys);
    List<String> keys = new ArrayList<>();
    for (OperationType other : memory.operations()) {
      if (other.spelling().equals(type.spelling())) {
        other.arguments().forEach(argument -> keys.addAll(argument.keys()));
        // A variant is chosen by the argument that sets it apart.
        type =
            other.has(Trait.VARIANT) && json.optional(other.offeredAs()).isPresent() ? other : type;
      }
    }
    keys.addAll(otherKeys);
    return read(json, type, keys);
  }

  /** The same for a step of a report, which may also be an operation that a user has declared. */
  static Operation readStep(Node json, Memory memory, List<String> otherKeys) {
    String name = json.optional("op").map(Node::text).orElse("");
    if (!name.toLowerCase(Locale.ROOT).startsWith(ReportedOperationType.PREFIX)) {
      return read(json, memory, otherKeys);
    }
    OperationType type =
        ReportedOperationType.of(
            memory, name.substring(ReportedOperationType.PREFIX.length()), json);
    List<String> keys = new ArrayList<>(otherKeys);
    ReportedOperationType.ARGUMENTS.forEach(argument -> keys.add(argument.key()));
    return read(json, type, keys);
  }

  private static Operation read(Node json, OperationType type, List<String> furtherKeys) {
    Memory memory = type.memory();
    boolean userAlone = type.has(Trait.SPANS_USER);
    List<String> keys =
        new ArrayList<>(
            type.by(ANYONE).caller().agent() != null && memory.identifiesItems()
                ? KEYS_WITH_AGENT
                : KEYS);
    keys.removeIf(key -> userAlone && key.equals("session"));
    keys.addAll(furtherKeys);
    json.only(keys.toArray(String[]::new));
    String user = json.required("user").text();
    String session =
        memory.identifiesItems() || userAlone
            ? ValueJson.text(json, "session")
            : json.required("session").text();
    Operation operation = type.by(new Caller(user, session, ValueJson.text(json, "agent")));
    for (Argument<?> argument : type.arguments()) {
      operation = argument.read(json, operation);
    }
    Optional<String> flaw = type.flaw(operation);
    if (flaw.isPresent()) {
      throw json.error(flaw.get());
    }
    return operation;
  }

  /** The type that a map names, which must belong to one of these memories. */
  static OperationType type(Node json, List<Memory> memories, List<String> otherKeys) {
    if (json.entry("op").isEmpty()) {
      // It may only be misspelt.
      Stream<List<String>> own =
          Memories.operations().stream()
              .flatMap(type -> type.arguments().stream())
              .map(Argument::keys);
      Stream<List<String>> keys = Stream.concat(Stream.of(KEYS_WITH_AGENT, otherKeys), own);
      json.only(keys.flatMap(List::stream).distinct().toArray(String[]::new));
    }
    Node op = json.required("op");
    for (Memory memory : memories) {
      Optional<OperationType> type = memory.operation(op.text());
      if (type.isPresent()) {
        return type.get();
      }
    }
    List<String> known =
        memories.stream()
            .flatMap(memory -> memory.operations().stream())
            .map(OperationType::spelling)
            .toList();
    String of = memories.size() == 1 ? " of " + memories.get(0).name() + " memory" : "";
    throw op.error(
        Show.quoted(op.text()) + " is not an operation" + of + Words.suggestion(op.text(), known));
  }
}
