package example;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.Check;
import dev.recallcheck.RecallCheck;
import dev.recallcheck.Server;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.Feature;
import org.junit.jupiter.api.Test;

class SpringAiTest {
  @Test
  void theWindowHoldsForOneCallAtATime() {
    Search.assertHolds(check("window", 4));
  }

  @Test
  void racesHaveNoNewFinding() {
    Search.assertHolds(check("races", 4));
  }

  @Test
  void theKnownRaceReplaysEveryTime() {
    assertThat(check("races", 4).replay("shrink-reports/lost-write-9cff.json", 100)).isEqualTo(100);
  }

  @Test
  void richMessagesHaveNoNewFinding() {
    Feature[] rich = {Feature.ROLES, Feature.TOOL_CALLS, Feature.STRING_METADATA};
    Search.assertHolds(check("messages", Integer.MAX_VALUE, rich));
  }

  private static Check<ConversationMemory> check(String name, int window, Feature... features) {
    return RecallCheck.conversation(context -> JdbcChat.open(context.url(), window, features))
        .on(Server.postgres())
        // In an application the memory is one bean, which all requests share.
        .sharedInstance()
        .named("spring-ai-" + name)
        .contract("contracts/" + name + ".yaml");
  }
}
