package example;

import dev.recallcheck.Check;
import dev.recallcheck.RecallCheck;
import dev.recallcheck.Server;
import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.spi.Scope;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OwnOperationsTest {
  @TempDir Path reports;

  private static Check<ConversationMemory> check(Adapter.Factory<Chat> layer) {
    return RecallCheck.conversation(layer)
        .on(Server.redis().runBy("valkey-server"))
        .contractText("{memory: conversation, addedKeys: [serial]}")
        .operation(ChatRules.REMOVE_AT)
        .operation(ChatRules.PAGE)
        .invariant("serial numbers rise", Scope.CONVERSATION, ChatRules::serialsRise)
        .users(ChatRules.ADDRESSES);
  }

  @Test
  void theCorrectLayerHolds() {
    Search.assertHolds(check(Chat::new));
  }

  @Test
  void aRemovalThatRewritesLosesARacingAppend() {
    Search.assertCaught(check(BrokenChats.RemovalRewrites::new), "lost-write", reports)
        .withStepsAtMost(4)
        .withCallOf("removeAt")
        .withRace();
  }

  @Test
  void pagesThatOverlapAreFound() {
    Search.assertCaught(check(BrokenChats.PagesOverlap::new), "inconsistent", reports)
        .withSteps(2)
        .withCallOf("page");
  }

  @Test
  void serialsThatAreTakenEarlyBreakTheInvariant() {
    Search.assertCaught(check(BrokenChats.SerialsTakenEarly::new), "invariant", reports)
        .withStepsAtMost(3)
        .withRace();
  }

  @Test
  void aKeyWithoutTheDomainLeaks() {
    Search.assertCaught(check(BrokenChats.DomainLeftOut::new), "leak", reports)
        .withSteps(2)
        .withText("@a.example");
  }
}
