package dev.recallcheck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recallcheck.Commands.Ran;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SearchModeTest {
  @TempDir Path reports;

  @Test
  void theCommandRefusesAnUnknownSearchAndNamesTheKnownOnes() {
    Ran ran = Commands.runIn(reports, "check redis --search all --out DIR");

    assertThat(ran.exit()).isEqualTo(2);
    assertThat(ran.err().lines())
        .singleElement()
        .asString()
        .contains("--search", "'all'")
        .containsIgnoringCase("sweep, random, both");
  }

  @Test
  void aCheckRefusesAnUnknownSearchAndNamesTheKnownOnes() {
    assertThatThrownBy(() -> RecallCheck.conversation(ListMemory::new).search("all"))
        .isInstanceOf(IllegalStateException.class)
        .hasMessage("unknown search \"all\"; choose sweep, random or both");
  }
}
