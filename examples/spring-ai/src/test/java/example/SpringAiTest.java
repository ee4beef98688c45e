package example;

import dev.recallcheck.RecallCheck;
import dev.recallcheck.Server;
import dev.recallcheck.adapter.Feature;
import org.junit.jupiter.api.Test;

class SpringAiTest {
  @Test
  void theWindowHoldsForOneCallAtATime() {
    check("window", 4);
  }

  @Test
  void racesHaveNoNewFinding() {
    check("races", 4);
  }

  @Test
  void richMessagesHaveNoNewFinding() {
    check(
        "messages", Integer.MAX_VALUE, Feature.ROLES, Feature.TOOL_CALLS, Feature.STRING_METADATA);
  }

  private static void check(String name, int window, Feature... features) {
    Search.assertHolds(
        RecallCheck.conversation(context -> JdbcChat.open(context.url(), window, features))
            .on(Server.postgres())
            // In an application the memory is one bean, which all requests share.
            .sharedInstance()
            .named("spring-ai-" + name)
            .contract("contracts/" + name + ".yaml"));
  }
}
