package dev.recallcheck.internal.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.JsonSchema;
import com.networknt.schema.SchemaId;
import com.networknt.schema.SchemaLocation;
import dev.recallcheck.Commands;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.files.Schemas.Part;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Memories;
import dev.recallcheck.internal.report.Report;
import dev.recallcheck.internal.report.Reports;
import dev.recallcheck.internal.report.ReportsTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemasTest {
  private static final Schemas SCHEMAS = new Schemas();
  private static final String JUNK = "zzzzzzzzzzzzzzzzzzzzzzzz";

  /** A list with a remark in brackets is a hint, and names only the likely choices. */
  private static final Pattern CHOICES = Pattern.compile("must be one of ([^(]*), not ");

  @TempDir Path folder;

  /** A value in a sample, and the parts of the schema that apply to it. */
  private record Place(Path sample, int line, JsonPointer at, JsonNode value, List<Part> parts) {
    Set<String> keys() {
      Set<String> keys = new TreeSet<>();
      parts.forEach(
          part -> part.json().path("properties").fieldNames().forEachRemaining(keys::add));
      keys.remove("$schema");
      return keys;
    }

    @Override
    public String toString() {
      return sample + ", value " + (line + 1) + ", " + at;
    }
  }

  /** A recorded history is left out: it may have only some of the keys that the schema knows. */
  private static List<Place> places() throws IOException {
    List<Place> places = new ArrayList<>();
    for (Path sample : Format.samples()) {
      List<JsonNode> values =
          sample.toString().contains("recorded") ? List.of() : Format.values(sample);
      for (int line = 0; line < values.size(); line++) {
        JsonNode value = values.get(line);
        for (var entry : SCHEMAS.parts(Format.of(sample), value).entrySet()) {
          places.add(
              new Place(sample, line, entry.getKey(), value.at(entry.getKey()), entry.getValue()));
        }
      }
    }
    return places;
  }

  /** What the reader says to a sample that has been spoilt, which the schema must refuse too. */
  private String refusal(Place place, Consumer<JsonNode> spoil) throws IOException {
    Format format = Format.of(place.sample());
    List<JsonNode> values = Format.values(place.sample());
    spoil.accept(values.get(place.line()));
    assertThat(SCHEMAS.problems(format, values.get(place.line()))).as("%s", place).isNotEmpty();
    Path file = Files.writeString(folder.resolve("spoilt"), Format.text(values));
    Throwable refusal = catchThrowable(() -> format.load(file));
    assertThat(refusal).as("%s", place).isInstanceOf(SetupException.class);
    return refusal.getMessage();
  }

  private static void assertValid(Path file) throws IOException {
    for (JsonNode value : Format.values(file)) {
      assertThat(SCHEMAS.problems(Format.of(file), value)).as("%s: %s", file, value).isEmpty();
    }
  }

  private static List<Path> find(Path root, String pattern) throws IOException {
    try (Stream<Path> files = Files.walk(root)) {
      return files
          .filter(file -> file.toString().matches(pattern))
          .filter(
              file ->
                  !root.relativize(file)
                      .toString()
                      .matches("(.*/)?(node_modules|target|\\.\\w+)/.*"))
          .toList();
    }
  }

  @Test
  void eachSchemaIsOneAndDescribesEveryKey() throws IOException {
    JsonSchema meta = Schemas.FACTORY.getSchema(SchemaLocation.of(SchemaId.V202012));
    for (Path file : find(Path.of("schemas"), ".*\\.json")) {
      assertThat(meta.validate(SCHEMAS.file(file))).as("%s", file).isEmpty();
    }
    assertThat(places())
        .filteredOn(place -> !place.at().matches() && place.at().last().getMatchingIndex() < 0)
        .isNotEmpty()
        .allMatch(place -> place.parts().stream().anyMatch(part -> part.json().has("description")));
  }

  @Test
  void atEveryPlaceTheSchemaHasExactlyTheKeysOfTheReader() throws IOException {
    List<Place> maps =
        places().stream().filter(p -> p.value().isObject() && !p.keys().isEmpty()).toList();
    assertThat(maps).hasSizeGreaterThan(100);
    for (Place place : maps) {
      String refusal = refusal(place, root -> ((ObjectNode) root.at(place.at())).put(JUNK, 1));
      assertThat(refusal.replaceFirst(".*the keys are ", "").split(", "))
          .as("%s", place)
          .containsExactlyInAnyOrderElementsOf(place.keys());
    }
  }

  @Test
  void theSchemasOfferExactlyTheChoicesOfTheReaders() throws IOException {
    // A reader may split one list among several places, as it does the faults.
    Map<String, Set<String>> offered = new HashMap<>();
    Set<Part> tried = new HashSet<>();
    for (Place place : places()) {
      for (Part part : place.parts()) {
        if (part.json().has("enum") && tried.add(part)) {
          Matcher choices = CHOICES.matcher(refusal(place, root -> replace(root, place.at())));
          if (choices.find()) {
            Set<String> words = offered.computeIfAbsent(choices.group(1), list -> new TreeSet<>());
            part.json().get("enum").forEach(word -> words.add(word.asText()));
          }
        }
      }
    }
    assertThat(offered)
        .hasSizeGreaterThan(15)
        .allSatisfy((list, words) -> assertThat(words).containsExactlyInAnyOrder(list.split(", ")));
  }

  @Test
  void theSchemaOffersEveryOutcome() {
    assertThat(SCHEMAS.file(Format.HISTORY.schema()).at("/$defs/call/properties/outcome/enum"))
        .extracting(JsonNode::asText)
        .containsExactlyInAnyOrderElementsOf(
            Stream.of(OutcomeName.values()).map(Words::of).toList());
  }

  private static void replace(JsonNode root, JsonPointer at) {
    if (root.at(at.head()) instanceof ArrayNode list) {
      list.set(at.last().getMatchingIndex(), JUNK);
    } else {
      ((ObjectNode) root.at(at.head())).put(at.last().getMatchingProperty(), JUNK);
    }
  }

  @Test
  void theSamplesUseEveryKeyAndEveryOperation() throws IOException {
    Set<String> described = new TreeSet<>();
    Set<String> used = new TreeSet<>();
    for (Place place : places()) {
      String format = Format.of(place.sample()) + " ";
      // A report holds a contract, which has samples of its own.
      if (!place.at().toString().startsWith("/contract")) {
        place.keys().forEach(key -> described.add(format + key));
        place.value().fieldNames().forEachRemaining(key -> used.add(format + key));
      }
      if (place.at().toString().endsWith("/op")) {
        Memories.operations().stream()
            .forEach(kind -> described.add(format + "op " + kind.spelling()));
        used.add(format + "op " + place.value().asText());
      }
    }
    assertThat(used).containsAll(described);
  }

  @Test
  void everyFileInTheRepositoryIsValid() throws IOException {
    List<Path> files = new ArrayList<>(Format.samples());
    for (String root : List.of("models", "shrink-reports", "examples", "src/main/resources")) {
      files.addAll(find(Path.of(root), ".*\\.yaml|(.*/)?shrink-reports/[^/]*-[0-9a-f]+\\.json"));
    }
    assertThat(files).hasSizeGreaterThan(50);
    for (Path file : files) {
      assertValid(file);
    }
  }

  @ParameterizedTest
  @CsvSource({"conversation", "long-term"})
  void everyGeneratedScenarioIsWrittenValid(String memory) throws IOException {
    Contract contract = Contracts.load(Format.SAMPLES.resolve("v1/contract-" + memory + ".yaml"));
    for (int index = 0; index < 40; index++) {
      Report report =
          ReportsTest.generated(Contracts.with(contract, "concurrentCalls: true"), index);
      Reports.write(report, folder.resolve("report.json"));
      assertValid(folder.resolve("report.json"));
    }
  }

  @Test
  void theReportsAndHistoriesOfACheckAreValid() throws IOException {
    String check =
        "check specimen:append-race --seed 1 --scenarios 60 --first --out DIR --histories DIR";
    assertThat(Commands.runIn(folder, check).exit()).isEqualTo(1);
    List<Path> files = find(folder, ".*\\.jsonl?");
    assertThat(files).extracting(Format::of).contains(Format.REPORT, Format.HISTORY);
    for (Path file : files) {
      assertValid(file);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          conversation | 'op':'clear','session':'s','traceId':{'a':1}
          conversation | 'op':'append','session':'s','messages':[{'role':'assistant','content':null,'toolCalls':[{'id':'t','name':'f','arguments':'{}'}]}]
          long-term    | 'op':'put','text':'a'
          long-term    | 'op':'putAll','records':[{'text':'a'},{'id':null,'text':'b'}]
          """)
  void whatARecorderMayWriteTheSchemaAccepts(String memory, String keys) throws IOException {
    String lines =
        "{'user':'u','outcome':'ok','start':'2025-01-31 09:30+01','end':'2025-01-31T09:30:01,5+01:00[Europe/Paris]',"
            + keys
            + "}\n{'outage':'kill','start':'2025-01-31T10:00:00Z','host':'a'}\n";
    Path file = Files.writeString(folder.resolve("history.jsonl"), lines.replace('\'', '"'));
    String ids = memory.equals("long-term") ? "\nids: store" : "";
    Contract contract = Contracts.parse("memory: " + memory + ids, "test");

    assertThat(Histories.read(file, contract, null).history().calls()).hasSize(1);
    assertValid(file);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          contract-conversation.yaml | window: 20         | window: 0
          contract-conversation.yaml | window: 20         | recall: 0.5
          contract-conversation.yaml | ttl: 90m           | ttl: 90
          contract-conversation.yaml | refreshOn          | # refreshOn
          contract-conversation.yaml | [layer, rolling]   | [embedder]
          contract-long-term.yaml    | recall: 0.8        | recall: 80
          contract-long-term.yaml    | recall: 0.8        | window: 5
          contract-long-term.yaml    | memory: long-term  | ''
          report-conversation.json   | "version": 1       | "version": 2
          report-conversation.json   | ,"request":2       | ''
          report-conversation.json   | "fault":"kill"     | "fault":"refuse"
          report-conversation.json   | "count":3          | "count":100001
          report-conversation.json   | ,"session":"S1"    | ''
          report-long-term.json      | "k":3              | "k":0
          report-long-term.json      | ["Bob"]            | []
          history-recorded.jsonl     | "result"           | "error"
          history-recorded.jsonl     | "end"              | "settled"
          history-recorded.jsonl     | 2025-01-31T        | 31/01/2025T
          history-long-term.jsonl    | "result":[]        | "result":{}
          """)
  void whatTheReaderRefusesTheSchemaRefuses(String name, String right, String wrong)
      throws IOException {
    String sample = Files.readString(Format.SAMPLES.resolve("v1").resolve(name));
    Path file = Files.writeString(folder.resolve(name), sample.replace(right, wrong));
    assertThatThrownBy(() -> Format.of(file).load(file)).isInstanceOf(SetupException.class);
    assertThat(Format.values(file))
        .anyMatch(value -> !SCHEMAS.problems(Format.of(file), value).isEmpty());
  }
}
