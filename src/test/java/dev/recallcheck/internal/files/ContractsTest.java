package dev.recallcheck.internal.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.format.Documents;
import dev.recallcheck.internal.format.FileType;
import dev.recallcheck.internal.format.Json;
import dev.recallcheck.internal.memories.conversation.ConversationKeys;
import dev.recallcheck.internal.memories.conversation.ConversationOperation;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Operations;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ContractsTest {
  private static final String PLAIN =
      "memory: conversation\nwindow: 20\nttl: 1h\nrefreshOn: [write, read]\n";
  private static final Contract EXPECTED = Contracts.parse(PLAIN, "plain");

  @TempDir Path folder;

  @Test
  void omittedKeysPromiseTheMost() {
    Contract contract = Contracts.defaults(Operations.CONVERSATION);
    assertThat(contract.find(ConversationKeys.WINDOW).orElse(null)).isNull();
    assertThat(contract.expiry()).isNull();
    assertThat(contract.visibility().of(ConversationOperation.HISTORY))
        .isEqualTo(Contract.Consistency.LINEARIZABLE);
    assertThat(contract.durability()).isEqualTo(Contract.Durability.KILL);
    assertThat(contract.atomic())
        .containsExactly(ConversationOperation.APPEND, ConversationOperation.REPLACE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void theEncodingAByteOrderMarkAndLineEndsChangeNothing(String encoding) throws IOException {
    for (String mark : List.of("", "\ufeff")) {
      for (String end : List.of("\n", "\r\n", "\r")) {
        byte[] bytes = (mark + PLAIN + "# caf\u00e9\n").replace("\n", end).getBytes(encoding);
        assertThat(Contracts.load(Files.write(folder.resolve("c.yaml"), bytes)))
            .isEqualTo(EXPECTED);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "# a comment\n---\nmemory: conversation # another\n\nwindow: 20\nttl: 1h\nrefreshOn: [read, write]",
        "memory:\u00a0conversation\nwindow: 20\u00a0\nttl: 1\u00a0h\nrefreshOn: [write, read]",
        "memory:\tconversation\t\nwindow: 20\nttl: 1h\nrefreshOn:\n\t- write\n\t- read",
        "Memory: CONVERSATION\nWINDOW: 20\nTTL: 1H\nrefresh_on: [Write, READ]",
        "memory: 'conversation'\nwindow: \"20\"\nttl: \"1h\"\nrefresh-on: write, read",
        "memory: conversation\nwindow: 020\nttl: 1h\nrefreshOn:\n  - write\n  - read\n---\n",
        "{\"memory\": \"conversation\", \"window\": 20.0, \"ttl\": \"1h\", \"refreshOn\": [\"write\", \"read\"]}"
      })
  void theSpellingChangesNothing(String yaml) {
    assertThat(Contracts.parse(yaml, "c.yaml")).isEqualTo(EXPECTED);
  }

  @ParameterizedTest
  @ValueSource(strings = {"1h", "60m", "60 min", "PT1H", "1 hour", "3600s", ".5h 30m"})
  void anHourIsAnHourInAnyUnit(String hour) {
    Contract contract = Contracts.parse(PLAIN.replace("1h", hour), "c.yaml");
    assertThat(contract.expiry().ttl()).isEqualTo(Duration.ofHours(1));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          conversation | windw: 20                    | unknown key "windw"; did you mean "window"?
          conversation | memory: long-term            | the key "memory" is given twice
          conversation | Memory: conversation         | the key "Memory" is given twice
          conversation | ttl: 60                      | "60" has no unit
          conversation | ttl: 1h                      | a ttl needs refreshOn
          conversation | ttl: 0s                      | must be from 1ms to 100 years
          conversation | ttl: soon                    | is not a duration
          conversation | refreshOn: [write]           | refreshOn needs a ttl
          conversation | ttlSlack: 1m                 | ttlSlack needs a ttl
          conversation | refreshOn: [write            | while parsing a flow sequence in line 2
          conversation | window:                      | window has no value
          conversation | window: 0                    | window must be from 1
          conversation | window: 2.5                  | window must be a whole number
          conversation | window: 1.000                | a whole number without separators
          conversation | window: *other               | found undefined alias other
          conversation | metric: dot                  | does not apply to conversation memory
          conversation | upgrades: [embedder]         | does not apply to conversation memory
          conversation | atomic: [list]               | atomic may list append, replace
          conversation | consistency: eventual        | needs a deadline
          conversation | deadline: 2s                 | a deadline needs a consistency
          conversation | durability: always           | one of kill, restart, none
          conversation | concurrentCalls: maybe       | true or false
          long-term    | window: 20                   | does not apply to long-term memory
          long-term    | recall: 0.5f                 | recall must be a number
          long-term    | recall: 90                   | recall must be from 0
          long-term    | consistency: {put: eventual} | unknown key "put"
          """)
  void aMistakeIsNamedWithItsLine(String memory, String line, String cause) {
    assertThatThrownBy(() -> Contracts.parse("memory: " + memory + "\n" + line, "c.yaml"))
        .isInstanceOf(SetupException.class)
        .hasMessageStartingWith("c.yaml, line 2: ")
        .hasMessageContaining(cause);
  }

  @Test
  void aFileThatHoldsNoContractSaysWhy() throws IOException {
    assertRefused(folder, "is a folder");
    assertRefused(folder.resolve("missing.yaml"), "does not exist");
    assertRefused(file(""), "the contract is empty");
    assertRefused(file("# only a comment\n"), "the contract is empty");
    assertRefused(file("window: 20"), "has no \"memory\"");
    assertRefused(file("memory:"), "memory has no value");
    assertRefused(file("- memory"), "must be a map");
    assertRefused(file(PLAIN + "---\n" + PLAIN), "there is more after the end");
    assertRefused(
        Files.write(folder.resolve("c.yaml"), new byte[] {'a', 'b', (byte) 0x81}),
        "save it as UTF-8");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "memory: conversation",
        "memory: long-term",
        """
        {memory: conversation, window: 3, ttl: 1500ms, ttlSlack: 20ms, refreshOn: [], atomic: [], numbers: float,
         consistency: read-your-writes, concurrentCalls: no, durability: none, upgrades: [layer]}
        """,
        """
        {memory: long-term, consistency: {search: eventual}, deadline: 90s, atomic: [putAll, list],
         ids: store, repeatedId: reject, metadataUpdate: merge, sharedAcross: [], metric: l2,
         threshold: 0.1, listCap: 100, exactUpTo: 0, recall: 0.85, addedKeys: [none, "a,b", "7"]}
        """
      })
  void aContractSurvivesBeingWrittenAndRead(String yaml) {
    Contract contract = Contracts.parse(yaml, "c.yaml");
    String json = Json.line(Contracts.toJson(contract));
    assertThat(ContractReader.read(Documents.json(json, "c.json", FileType.CONTRACT)))
        .isEqualTo(contract);
  }

  @Test
  void theKeysAreWrittenInTheOrderThatCommittedReportsHave() {
    assertThat(writtenKeys("{memory: conversation, window: 3}"))
        .startsWith("memory", "window")
        .endsWith("upgrades");
    assertThat(writtenKeys("{memory: long-term, listCap: 3}"))
        .startsWith("memory", "consistency")
        .containsSequence("upgrades", "ids")
        .endsWith("metric", "listCap", "exactUpTo", "recall");
  }

  private static Iterable<String> writtenKeys(String yaml) {
    return Contracts.toJson(Contracts.parse(yaml, "c.yaml"))::fieldNames;
  }

  @Test
  void anAliasStandsForItsAnchor() {
    String yaml = "{memory: long-term, deadline: 2s, consistency: {get: %s, list: %s}}";
    assertThat(Contracts.parse(yaml.formatted("&late eventual", "*late"), "c.yaml"))
        .isEqualTo(Contracts.parse(yaml.formatted("eventual", "eventual"), "c.yaml"));
  }

  @Test
  void aChangeReplacesOnlyItsOwnLines() {
    assertThat(Contracts.with(EXPECTED, "window: 5"))
        .isEqualTo(Contracts.parse(PLAIN.replace("20", "5"), "c.yaml"));
  }

  private Path file(String text) throws IOException {
    return Files.writeString(folder.resolve("c.yaml"), text);
  }

  private static void assertRefused(Path file, String cause) {
    assertThatThrownBy(() -> Contracts.load(file))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining(file.toString())
        .hasMessageContaining(cause);
  }
}
