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
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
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
   * What one word under {@code op} may stand for.
   *
   * @param types the operation, and then its variants
   * @param keys all that its map may have
   */
  record Spelling(List<OperationType> types, Set<String> keys) {
    /** That of a map, beside whose own keys these others may stand. */
    static Spelling of(Node json, Memory memory, List<String> otherKeys) {
      String word = type(json, List.of(memory), otherKeys).spelling();
      return of(
          memory.operations().stream().filter(type -> type.spelling().equals(word)).toList(),
          otherKeys);
    }

    private static Spelling of(List<OperationType> types, List<String> otherKeys) {
      OperationType plain = types.get(0);
      boolean hasAgent =
          plain.by(ANYONE).caller().agent() != null && plain.memory().identifiesItems();
      Set<String> keys = new LinkedHashSet<>(hasAgent ? KEYS_WITH_AGENT : KEYS);
      if (plain.has(Trait.SPANS_USER)) {
        keys.remove("session");
      }
      types.forEach(type -> type.arguments().forEach(argument -> keys.addAll(argument.keys())));
      keys.addAll(otherKeys);
      return new Spelling(types, keys);
    }

    Operation read(Node json) {
      OperationType chosen = types.get(0);
      for (OperationType type : types) {
        // A variant is chosen by the argument that sets it apart.
        chosen =
            type.has(Trait.VARIANT) && json.optional(type.offeredAs()).isPresent() ? type : chosen;
      }
      return OperationJson.read(json.only(keys), chosen);
    }
  }

  /** Reads a step of a report, which may also be an operation that a user has declared. */
  static Operation readStep(Node json, Memory memory, List<String> otherKeys) {
    String name = json.optional("op").map(Node::text).orElse("");
    if (!name.toLowerCase(Locale.ROOT).startsWith(ReportedOperationType.PREFIX)) {
      return Spelling.of(json, memory, otherKeys).read(json);
    }
    OperationType type =
        ReportedOperationType.of(
            memory, name.substring(ReportedOperationType.PREFIX.length()), json);
    List<String> keys = new ArrayList<>(otherKeys);
    ReportedOperationType.ARGUMENTS.forEach(argument -> keys.add(argument.key()));
    return Spelling.of(List.of(type), keys).read(json);
  }

  /** The keys that some operation of the memory has. */
  static List<String> keys(Memory memory) {
    Stream<String> own =
        memory.operations().stream()
            .flatMap(type -> type.arguments().stream())
            .flatMap(argument -> argument.keys().stream());
    return Stream.concat(KEYS_WITH_AGENT.stream(), own).distinct().toList();
  }

  private static Operation read(Node json, OperationType type) {
    String user = json.required("user").text();
    String session =
        type.memory().identifiesItems() || type.has(Trait.SPANS_USER)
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
      Stream<String> own = Memories.all().stream().flatMap(memory -> keys(memory).stream());
      json.only(Stream.concat(own, otherKeys.stream()).distinct().toList());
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
