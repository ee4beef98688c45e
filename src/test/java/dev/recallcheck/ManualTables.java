package dev.recallcheck;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.recallcheck.internal.cli.Main;
import dev.recallcheck.internal.model.ContractKey;
import dev.recallcheck.internal.model.Memories;
import dev.recallcheck.internal.model.Memory;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.OperationType.Trait;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.platform.commons.support.ReflectionSupport;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Makes the manual's tables of operations, contract keys and flags from their declarations. */
final class ManualTables {
  private static final String PYTHON_METHODS = "bridge/python/src/recallcheck/_adapter.py";

  private ManualTables() {}

  /** Each table, by the name of its region in the manual. */
  static Map<String, String> all() throws Exception {
    Map<String, String> tables = new LinkedHashMap<>();
    Map<String, JsonNode> unplaced = describedKeys();
    for (Memory memory : Memories.all()) {
      tables.put("methods of " + memory.name(), methods(memory));
      tables.put("operations of " + memory.name(), operations(memory));
      List<String> keys = memory.keys().stream().map(ContractKey::name).toList();
      tables.put("keys of " + memory.name(), keys(keys));
      unplaced.keySet().removeAll(keys);
    }
    tables.put("keys of all memories", keys(List.copyOf(unplaced.keySet())));
    Set<String> shown = new HashSet<>();
    commandLine()
        .getSubcommands()
        .forEach((name, command) -> tables.put("flags of " + name, flags(command, shown)));
    return tables;
  }

  private static String methods(Memory memory) throws IOException {
    List<String> rows = new ArrayList<>();
    for (OperationType type : memory.operations()) {
      String required = type.has(Trait.REQUIRED) ? "yes" : "";
      rows.add(row(code(javaMethod(type)), code(pythonMethod(type)), required));
    }
    return table(rows, "Java", "Python", "Required");
  }

  /** From the source, since a class file lacks the names of parameters. */
  private static String javaMethod(OperationType type) throws IOException {
    String source =
        "src/main/java/" + type.memory().adapter().getName().replace('.', '/') + ".java";
    String declared = "(?m)^  (?:default )?(\\S+ " + type.spelling() + "\\([^)]*\\))";
    return Manual.find(source, declared)
        .get(type.has(Trait.VARIANT) ? 1 : 0)
        .replaceAll("@Nullable |(?<=\\()\\s+", "")
        .replaceAll("\\s+", " ");
  }

  private static String pythonMethod(OperationType type) throws IOException {
    String declared = '"' + type.spelling() + "\": Operation\\(\\s*(\"\\w+\",\\s*\\([^)]*)";
    String call = Manual.find(PYTHON_METHODS, declared).get(0).replaceAll("\"|,$", "");
    String variant = type.has(Trait.VARIANT) ? ", " + type.offeredAs() + "=None" : "";
    return call.replaceFirst(",\\s*\\(", "(") + variant + ")";
  }

  private static String operations(Memory memory) {
    List<String> rows = new ArrayList<>();
    for (OperationType type : memory.operations()) {
      Stream<String> keys = type.arguments().stream().flatMap(each -> each.keys().stream());
      String answer = type.answer().toString().toLowerCase(Locale.ROOT);
      rows.add(row(code(type.spelling()), codes(keys), answer));
    }
    return table(rows, "`op`", "Keys", "Result");
  }

  /** The schema has the one description of each key, and its own test holds it to the reader. */
  static Map<String, JsonNode> describedKeys() throws IOException {
    String schema = Files.readString(Path.of("schemas/contract.schema.json"));
    Map<String, JsonNode> keys = new LinkedHashMap<>();
    new ObjectMapper().readTree(schema).get("properties").forEachEntry(keys::put);
    keys.remove("$schema");
    return keys;
  }

  private static String keys(List<String> names) throws IOException {
    Map<String, JsonNode> described = describedKeys();
    List<String> rows = new ArrayList<>();
    for (String name : names) {
      JsonNode key = described.get(name);
      // The table's heading says which memory the key is for.
      String meaning = key.get("description").asText().replaceFirst("^\\S+ only[:,] ", "");
      for (JsonNode choice : key.path("enum")) {
        meaning = meaning.replaceAll("(?<=^|\\. )" + choice.asText() + "\\b", "`$0`");
      }
      meaning = meaning.substring(0, 1).toUpperCase(Locale.ROOT) + meaning.substring(1);
      String usual = key.has("default") ? code(key.get("default").toString()) : "";
      rows.add(
          row(code(name), values(key), usual.replace("\"", "").replace(",", ", "), prose(meaning)));
    }
    return table(rows, "Key", "Values", "Default", "Meaning");
  }

  private static String values(JsonNode key) {
    if (key.has("anyOf")) {
      return key.get("anyOf").valueStream().map(ManualTables::values).collect(joining(", or "));
    }
    if (key.has("else")) {
      return values(key.get("else"));
    }
    if (key.has("enum")) {
      return codes(key.get("enum").valueStream().map(JsonNode::asText));
    }
    if (key.has("const")) {
      return code(key.get("const").asText());
    }
    return switch (key.path(key.has("$ref") ? "$ref" : "type").asText()) {
      case "#/$defs/duration" -> "a duration";
      case "boolean" -> "`true`, `false`";
      case "integer" -> key.get("minimum") + " or more";
      case "number" -> key.get("minimum") + " to " + key.get("maximum");
      case "string" -> "names";
      case "array" -> "a list of " + values(key.get("items"));
      case "object" -> "a map";
      default -> throw new IllegalArgumentException("the manual has no words for " + key);
    };
  }

  /** The parser that the command itself builds, with the names of servers and memories in it. */
  private static CommandLine commandLine() throws Exception {
    Class<?> terminal = Class.forName(Main.class.getPackageName() + ".Terminal");
    Method parser = Main.class.getDeclaredMethod("parser", terminal, String[].class);
    Object plain =
        ReflectionSupport.tryToReadFieldValue(terminal.getDeclaredField("PLAIN"), null).get();
    return (CommandLine) ReflectionSupport.invokeMethod(parser, null, plain, new String[0]);
  }

  /** An argument that an earlier command has in the same words is only named. */
  private static String flags(CommandLine command, Set<String> shown) {
    CommandSpec spec = command.getCommandSpec();
    List<ArgSpec> arguments = new ArrayList<>(spec.positionalParameters());
    spec.options().stream().filter(each -> !each.inherited()).forEach(arguments::add);
    List<String> rows = new ArrayList<>();
    List<String> repeated = new ArrayList<>();
    for (ArgSpec argument : arguments) {
      String row = row(code(usage(argument)), prose(String.join(" ", argument.description())));
      if (shown.add(row)) {
        rows.add(row);
      } else {
        repeated.add(usage(argument).split(" ")[0]);
      }
    }
    String purpose = String.join(" ", spec.usageMessage().description()) + "\n";
    return purpose
        + (rows.isEmpty() ? "" : "\n" + table(rows, "Argument", "Meaning"))
        + (repeated.isEmpty()
            ? ""
            : "\nIt also takes these, as above: " + codes(repeated.stream()) + ".\n");
  }

  /** A description that was written as plain text, with its flags and keys set as code. */
  private static String prose(String plain) {
    return plain.replaceAll("(?<![`\\w-])(--[a-z-]+|[a-z]+[A-Z]\\w+|ttl)\\b", "`$1`");
  }

  private static String usage(ArgSpec argument) {
    if (argument instanceof OptionSpec option) {
      return option.names()[0] + (option.arity().max() == 0 ? "" : " " + option.paramLabel());
    }
    return argument.paramLabel() + (argument.isMultiValue() ? "..." : "");
  }

  private static String table(List<String> rows, String... headings) {
    return row(headings) + "|---".repeat(headings.length) + "|\n" + String.join("", rows);
  }

  private static String row(String... cells) {
    return Stream.of(cells)
        .map(cell -> cell.isEmpty() ? " " : " " + cell.replace("|", "\\|") + " ")
        .collect(joining("|", "|", "|\n"));
  }

  private static String codes(Stream<String> words) {
    return words.map(ManualTables::code).collect(joining(", "));
  }

  private static String code(String text) {
    return "`" + text + "`";
  }
}
