package dev.recallcheck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.recallcheck.Commands.Ran;
import dev.recallcheck.adapter.ConversationMemory;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SearchModeTest {
  @TempDir Path reports;

  private JsonNode check(String flags) throws IOException {
    String line = "check redis --seed 1 --faults none --out DIR --json " + flags;
    return Commands.runIn(reports, line).json();
  }

  private Check<ConversationMemory> listMemory() {
    return RecallCheck.conversation(ListMemory::new).seed(1).faults().reportsIn(reports);
  }

  @Test
  void theRandomSearchAlonePlansNothing() throws IOException {
    assertThat(check("--search random --scenarios 2").path("sweep"))
        .hasToString("{\"planned\":0,\"run\":0}");
  }

  @Test
  void theSweepComesFirstByDefaultAndALimitCutsItShort() throws IOException {
    JsonNode sweep = check("--scenarios 2").path("sweep");

    assertThat(sweep.path("run").asInt()).isPositive().isLessThan(sweep.path("planned").asInt());
    assertThat(check("--search sweep --scenarios 2").path("sweep")).isEqualTo(sweep);
  }

  @Test
  void theSweepAloneEndsWithItsPlanAndByDefaultRandomScenariosFollow() {
    int planned = Expect.pass(listMemory().search("sweep")).scenarios();
    int more = planned + 3;

    assertThat(listMemory().search("sweep").scenarios(more).run().scenarios()).isEqualTo(planned);
    assertThat(listMemory().scenarios(more).run().scenarios()).isEqualTo(more);
  }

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
