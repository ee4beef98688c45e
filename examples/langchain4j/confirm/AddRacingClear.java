import dev.langchain4j.community.store.memory.chat.redis.RedisChatMemoryStore;
import dev.langchain4j.community.store.memory.chat.redis.StoreType;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.memory.ChatMemory;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** An add that overlaps a clear brings the cleared messages back. */
class AddRacingClear {
  public static void main(String[] args) {
    ChatMemory memory =
        MessageWindowChatMemory.builder()
            .id("add-racing-clear")
            .maxMessages(4)
            .chatMemoryStore(
                RedisChatMemoryStore.builder()
                    .host("127.0.0.1")
                    .port(Integer.getInteger("redis.port"))
                    .storeType(StoreType.STRING)
                    .build())
            .build();
    for (int round = 1; round <= 1000; round++) {
      memory.clear();
      memory.add(UserMessage.from("m1"));
      CompletableFuture<Void> other = CompletableFuture.runAsync(memory::clear);
      memory.add(UserMessage.from("m2"));
      other.join();
      List<ChatMessage> saw = memory.messages();
      if (saw.contains(UserMessage.from("m1"))) {
        System.out.println("expected: m2 or nothing\nsaw, in round " + round + ": " + saw);
        System.exit(0);
      }
    }
    System.out.println("expected: m2 or nothing\nsaw: that, in every round");
    System.exit(1);
  }
}
