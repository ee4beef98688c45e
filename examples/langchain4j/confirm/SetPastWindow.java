import dev.langchain4j.community.store.memory.chat.redis.RedisChatMemoryStore;
import dev.langchain4j.community.store.memory.chat.redis.StoreType;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.memory.ChatMemory;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;

/** Setting more messages than the window holds throws, because set trims its own argument. */
class SetPastWindow {
  public static void main(String[] args) {
    ChatMemory memory =
        MessageWindowChatMemory.builder()
            .id("set-past-window")
            .maxMessages(4)
            .chatMemoryStore(
                RedisChatMemoryStore.builder()
                    .host("127.0.0.1")
                    .port(Integer.getInteger("redis.port"))
                    .storeType(StoreType.STRING)
                    .build())
            .build();
    System.out.println("expected: m2, m3, m4 and m5");
    try {
      memory.set(
          UserMessage.from("m1"),
          UserMessage.from("m2"),
          UserMessage.from("m3"),
          UserMessage.from("m4"),
          UserMessage.from("m5"));
    } catch (UnsupportedOperationException e) {
      System.out.println("saw: " + e);
      System.exit(0);
    }
    System.out.println("saw: " + memory.messages());
    System.exit(1);
  }
}
