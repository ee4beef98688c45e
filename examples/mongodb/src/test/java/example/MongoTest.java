package example;

import dev.recallcheck.Check;
import dev.recallcheck.RecallCheck;
import dev.recallcheck.ServerKit;
import dev.recallcheck.adapter.Message;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MongoTest {
  @Test
  void theServerAndItsWireWork() {
    ServerKit.assertWorks(
        Mongo.SERVER,
        url -> {
          try (MongoChat chat = new MongoChat(url)) {
            chat.append("alice", "s1", List.of(Message.of("hello")));
          }
        },
        url -> {
          try (MongoChat chat = new MongoChat(url)) {
            return chat.history("alice", "s1");
          }
        });
  }

  @Test
  void anAppendByPushHolds() {
    Search.assertHolds(
        RecallCheck.conversation(context -> new MongoChat(context.url())).on(Mongo.SERVER));
  }

  @Test
  void anAppendByFindAndReplaceLosesAWrite(@TempDir Path reports) {
    Check<?> check =
        RecallCheck.conversation(context -> new MongoChat.Replacing(context.url()))
            .on(Mongo.SERVER);

    Search.assertCaught(check, "lost-write", reports)
        .withStepsAtMost(3)
        .withRace()
        .withText("find {");
  }
}
