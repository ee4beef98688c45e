package dev.recallcheck;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A layer that fails only because it has a policy is told the key that describes it. */
class PolicyHintsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          redis-pinned  | conversation, window: 4  | system: pinned
          redis-budget  | conversation             | keeps: \\d
          redis-summary | conversation             | keeps: \\d.*older: summarised
          redis-unique  | long-term                | repeatedText: ignore
          redis-hybrid  | long-term                | ranking: any
          redis-facts   | long-term, ids: store    | text: extracted
          """)
  void aCorrectLayerWithoutItsKeyIsToldTheKey(
      String layer, String contract, String key, @TempDir Path folder) throws IOException {
    String expiry = contract.startsWith("conversation") ? ", ttl: 1h, refreshOn: [write]" : "";
    Files.writeString(folder.resolve("memory.yaml"), "{memory: " + contract + expiry + "}");

    Commands.Ran check =
        Commands.runIn(
            folder,
            "check "
                + layer
                + " --model DIR/memory.yaml --seed 1 --scenarios 2000 --first --out DIR");

    assertThat(check.out()).containsPattern("If this is intended.*: " + key);
  }
}
