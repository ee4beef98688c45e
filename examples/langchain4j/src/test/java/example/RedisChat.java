package example;

import dev.langchain4j.community.store.memory.chat.redis.RedisChatMemoryStore;
import dev.langchain4j.community.store.memory.chat.redis.StoreType;
import dev.langchain4j.memory.ChatMemory;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.store.memory.chat.ChatMemoryStore;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.adapter.Message;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/** LangChain4j's window memory over its Redis store, which has no method to close it. */
final class RedisChat implements ConversationMemory {
  private static final int WINDOW = 4;
  private static final Duration TTL = Duration.ofHours(1);

  private final ChatMemoryStore store;

  RedisChat(Context context) {
    store =
        RedisChatMemoryStore.builder()
            .host(context.host())
            .port(context.port())
            .prefix(context.namespace() + ":")
            .ttl(TTL.toSeconds())
            // The default needs Redis's JSON module.
            .storeType(StoreType.STRING)
            .build();
  }

  @Override
  public Set<Feature> features() {
    return Set.of(
        Feature.ROLES,
        Feature.TOOL_CALLS,
        Feature.STRING_METADATA,
        Feature.INTEGER_METADATA,
        Feature.FRACTION_METADATA,
        Feature.BOOLEAN_METADATA,
        Feature.LIST_METADATA,
        Feature.NESTED_METADATA);
  }

  @Override
  public void append(String user, String session, List<Message> messages) {
    memory(user, session).add(messages.stream().map(ChatMessages::toLibrary).toList());
  }

  @Override
  public List<Message> history(String user, String session) {
    return memory(user, session).messages().stream().map(ChatMessages::fromLibrary).toList();
  }

  @Override
  public void replace(String user, String session, List<Message> messages) {
    if (messages.isEmpty()) {
      // The Javadoc of set forbids an empty list.
      clear(user, session);
    } else {
      memory(user, session).set(messages.stream().map(ChatMessages::toLibrary).toList());
    }
  }

  @Override
  public void clear(String user, String session) {
    memory(user, session).clear();
  }

  /** The library takes one id. The length keeps ("a:b", "c") apart from ("a", "b:c"). */
  private ChatMemory memory(String user, String session) {
    return MessageWindowChatMemory.builder()
        .id(user.length() + ":" + user + ":" + session)
        .maxMessages(WINDOW)
        .chatMemoryStore(store)
        .build();
  }
}
