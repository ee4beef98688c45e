package dev.recallcheck.internal.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.recallcheck.Commands;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.format.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The saved samples open whole, and read the same however people save them. */
class FormatsTest {
  private static final String SAMPLES = "dev.recallcheck.internal.files.Format#samples";

  /** The keys whose values are the user's own. Every other word is ours. */
  private static final Set<String> OWN =
      Set.of(
          "parent",
          "before",
          "drops",
          "task",
          "path",
          "channel",
          "namespace",
          "user",
          "session",
          "agent",
          "id",
          "text",
          "metadata",
          "role",
          "content",
          "name",
          "arguments",
          "toolCallId",
          "readers",
          "query",
          "key",
          "value",
          "addedKeys",
          "reservedKeys",
          "pattern",
          "invariant",
          "check",
          "summary",
          "known",
          "error",
          "messages",
          "expected",
          "result");

  @TempDir Path folder;

  private Object load(Path sample, byte[] bytes) throws IOException {
    return Format.of(sample).load(Files.write(folder.resolve(sample.getFileName()), bytes));
  }

  private Object load(Path sample, String text) throws IOException {
    return load(sample, text.getBytes(UTF_8));
  }

  private static Path v1(String name) {
    return Format.SAMPLES.resolve("v1").resolve(name);
  }

  static List<Path> writtenByUs() {
    return Format.samples().stream().filter(file -> !file.toString().contains("recorded")).toList();
  }

  @ParameterizedTest
  @MethodSource("writtenByUs")
  void aSavedSampleLosesNothingWhenItIsOpenedAndWrittenBack(Path sample) throws IOException {
    Path copy = Format.of(sample).copy(sample, folder.resolve(sample.getFileName()));
    assertHolds(Json.tree(Format.values(copy)), Json.tree(Format.values(sample)), "");
  }

  /** Defaults, and the keys of a later version, may have been added. */
  private static void assertHolds(JsonNode written, JsonNode saved, String at) {
    if (saved.isObject() && written.isObject() && !at.endsWith("/metadata")) {
      saved
          .fieldNames()
          .forEachRemaining(key -> assertHolds(written.path(key), saved.get(key), at + "/" + key));
    } else if (saved.isArray() && written.isArray() && written.size() == saved.size()) {
      for (int i = 0; i < saved.size(); i++) {
        assertHolds(written.get(i), saved.get(i), at + "/" + i);
      }
    } else {
      assertThat((Object) written).as(at).isEqualTo(saved);
    }
  }

  @Test
  void theRecordedSampleKeepsItsVerdict() {
    assertThat(Commands.run("verify", v1("history-recorded.jsonl").toString()).out())
        .contains("lost-write: \"hello\"", "line 4 (client \"web-1\", 2025-01-31T09:30:04Z");
  }

  @ParameterizedTest
  @MethodSource(SAMPLES)
  void theEncodingAByteOrderMarkLineEndsAndBlankLinesChangeNothing(Path sample) throws IOException {
    for (String encoding : List.of("UTF-8", "UTF-16LE", "UTF-16BE")) {
      for (String mark : List.of("", "\ufeff")) {
        for (String end : List.of("\r\n", "\r", " \t\n\n")) {
          String text = Files.readString(sample);
          // A recorded call is known by its line, so blank lines are compared with blank lines.
          Object plain = load(sample, end.endsWith("\n\n") ? text.replace("\n", "\n\n") : text);
          assertThat(load(sample, (mark + text.replace("\n", end)).getBytes(encoding)))
              .isEqualTo(plain);
        }
      }
    }
  }

  @ParameterizedTest
  @MethodSource(SAMPLES)
  void capitalsAndQuotedNumbersChangeNothingAndTheUsersOwnWordsKeepTheirCase(Path sample)
      throws IOException {
    List<JsonNode> loud = Format.values(sample).stream().map(value -> shout("", value)).toList();
    assertThat(load(sample, Format.text(loud))).isEqualTo(Format.of(sample).load(sample));
  }

  private static JsonNode shout(String key, JsonNode value) {
    if (key.matches("metadata|argument|channels")
        || (key.equals("filter") && value.isObject() && !value.has("key"))
        || (value.isValueNode() && OWN.contains(key))) {
      return value;
    }
    if (value.isObject()) {
      ObjectNode map = Json.object();
      value
          .fieldNames()
          .forEachRemaining(
              each -> map.set(each.toUpperCase(Locale.ROOT), shout(each, value.get(each))));
      return map;
    }
    if (value.isArray()) {
      ArrayNode list = Json.object().arrayNode();
      value.forEach(item -> list.add(shout(key, item)));
      return list;
    }
    return new TextNode(value.asText().toUpperCase(Locale.ROOT));
  }

  @ParameterizedTest
  @MethodSource(SAMPLES)
  void aKeyThatNamesTheSchemaIsPassedOver(Path sample) throws IOException {
    List<JsonNode> values = Format.values(sample);
    ((ObjectNode) values.get(0)).put("$schema", "../schemas/any.json");
    assertThat(load(sample, Format.text(values))).isEqualTo(Format.of(sample).load(sample));
  }

  @ParameterizedTest
  @CsvSource({
    "report-conversation.json, format, fromat, 2",
    "report-conversation.json, version, verison, 3",
    "report-conversation.json, op, opp, 17",
    "report-conversation.json, advance, advanse, 18",
    "report-conversation.json, race, rase, 19",
    "report-conversation.json, toolCalls, toolCals, 17",
    "history-recorded.jsonl, op, opp, 1",
    "history-recorded.jsonl, outcome, outcom, 1"
  })
  void aMisspeltKeyIsNamedWithItsLineAndTheNearestName(
      String name, String right, String wrong, int line) throws IOException {
    String text = Files.readString(v1(name)).replace('"' + right + "\":", '"' + wrong + "\":");
    assertThatThrownBy(() -> load(v1(name), text))
        .hasMessageEndingWith(
            "line %d: unknown key \"%s\"; did you mean \"%s\"?".formatted(line, wrong, right));
  }

  @ParameterizedTest
  @CsvSource({"report-conversation.json", "history-recorded.jsonl"})
  void jsonThatIsCutOffAnywhereIsRefusedAtItsLastLine(String name) throws IOException {
    String whole = Files.readString(v1(name)).strip();
    for (int length = 1; length < whole.length(); length++) {
      String cut = whole.substring(0, length);
      boolean wholeLines = name.endsWith("l") && cut.stripTrailing().endsWith("}");
      if (!wholeLines) {
        assertThatThrownBy(() -> load(v1(name), cut))
            .as(cut)
            .hasMessageContaining("line " + cut.split("\n", -1).length + ": not valid JSON");
      }
    }
  }

  @ParameterizedTest
  @MethodSource(SAMPLES)
  void aFileThatIsCutOffInsideACharacterIsRefused(Path sample) throws IOException {
    byte[] whole = Files.readString(sample).getBytes(UTF_16LE);
    assertThatThrownBy(() -> load(sample, Arrays.copyOf(whole, 41)))
        .isInstanceOf(SetupException.class)
        .hasMessageFindingMatch("not valid JSON|not UTF-8 or UTF-16");
  }

  @ParameterizedTest
  @MethodSource(SAMPLES)
  void aFileInAnotherEncodingIsRefusedAndNotMisread(Path sample) throws IOException {
    List<JsonNode> values = Format.values(sample);
    ((ObjectNode) values.get(0)).put("$schema", "cafe");
    byte[] latin = Format.text(values).replace("cafe", "caf\u00e9s").getBytes(ISO_8859_1);
    assertThatThrownBy(() -> load(sample, latin))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining("UTF-8");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a.json | {"a":NaN}          | Non-standard token 'NaN'
          a.json | {"a":1e999}        | line 1: a is too large a number
          a.json | {"a":1             | line 1: not valid JSON: the file is cut off
          a.json | {"a":1]            | line 1: not valid JSON at column 7: Unexpected close marker ']'
          a.json | // a comment       | line 1: not valid JSON at column 1: Unexpected character ('/'
          a.json | {"a":walrus7tusk}  | Unrecognized token 'walru...'
          a.json | {"a":\u001b}       | line 1: not valid JSON at column
          a.yaml | a: &a [*a]         | line 1: not valid YAML: found undefined alias a
          a.yaml | a: {{ A }}         | line 1: a key must be a word
          a.yaml | a: [walrus7tusk    | while parsing a flow sequence in line 1
          a.yaml | a: \u001b[0m       | not valid YAML: special characters are not allowed
          """)
  void aSyntaxErrorShowsNoValueNoControlAndNoJavaName(String name, String text, String cause) {
    assertThatThrownBy(() -> load(Path.of(name), text))
        .hasMessageContaining(cause)
        .hasMessageNotContainingAny("walrus7", "\u001b", "Feature", "snakeyaml");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE"})
  void aReplacementCharacterInAContractIsTextLikeAnyOther(String encoding) throws IOException {
    byte[] yaml = "memory: conversation\naddedKeys: [a\ufffd]".getBytes(encoding);
    Path file = Files.write(folder.resolve("c.yaml"), yaml);
    assertThat(Contracts.load(file).fields().addedKeys()).containsExactly("a\ufffd");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "request":4                          | "request":2               | request must be above 2
          ,"request":4                         | ''                        | has no "request"
          "request":4                          | "request":4,"orderly":true | unknown key "orderly"
          "refuse"                             | "kill"                    | kill is a step of its own
          "fault":"drop-request","request":1,  | ''                        | then needs a fault
          "then":[                             | "then":[1,2,3,4,5,6,      | then has more than 7 faults
          """)
  void aBadLaterFaultIsRefusedWithItsLineAndCause(String right, String wrong, String cause)
      throws IOException {
    Path sample = v1("report-several-faults.json");
    String spoilt = Files.readString(sample).replace(right, wrong);

    assertThatThrownBy(() -> load(sample, spoilt)).hasMessageContainingAll("line 16", cause);
  }

  @Test
  void datesWithAndWithoutATimeZoneAreNotMixed() throws IOException {
    Path sample = v1("history-recorded.jsonl");
    String mixed = Files.readString(sample).replace("09:30:04Z", "09:30:04");
    assertThatThrownBy(() -> load(sample, mixed))
        .hasMessageContaining("is a date without a time zone, and the first time is a date with");
  }

  @ParameterizedTest
  @CsvSource({"12345678901234567890, 12345678901234567891", "1.10, 1.1"})
  void anIdThatIsWrittenAsANumberKeepsEveryDigit(String id, String other) throws IOException {
    String history =
        """
        {"op":"put","user":"u","id":%1$s,"text":"a","outcome":"ok","start":0,"end":1}
        {"op":"put","user":"u","id":%2$s,"text":"b","outcome":"ok","start":2,"end":3}
        {"op":"list","user":"u","result":[{"id":%1$s,"text":"a"},{"id":%2$s,"text":"b"}],\
        "outcome":"ok","start":4,"end":5}
        """;
    Path file = Files.writeString(folder.resolve("h.jsonl"), history.formatted(id, other));
    assertThat(Commands.run("verify", file.toString()).out()).contains(": pass");
  }
}
