package example;

import dev.langchain4j.community.store.memory.chat.redis.RedisChatMemoryStore;
import dev.langchain4j.community.store.memory.chat.redis.StoreType;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ChatMessageSerializer;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.memory.chat.TokenWindowChatMemory;
import dev.langchain4j.model.TokenCountEstimator;
import dev.langchain4j.store.embedding.chroma.ChromaApiVersion;
import dev.langchain4j.store.embedding.chroma.ChromaEmbeddingStore;
import dev.langchain4j.store.embedding.inmemory.InMemoryEmbeddingStore;
import dev.langchain4j.store.embedding.pgvector.PgVectorEmbeddingStore;
import dev.langchain4j.store.memory.chat.ChatMemoryStore;
import dev.recallcheck.Server;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.frameworks.LangChain4j;
import java.util.Set;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.Test;

class LangChain4jTest {
  private static final String EXPIRING = "memory: conversation\nttl: 1h\nrefreshOn: [write]\n";

  private static ChatMemoryStore redis(Context context) {
    // The default type needs Redis's JSON module.
    return RedisChatMemoryStore.builder()
        .host(context.host())
        .port(context.port())
        .ttl(3600L)
        .storeType(StoreType.STRING)
        .build();
  }

  @Test
  void redisStore() {
    Search.assertHolds(
        "langchain4j-redis-store",
        LangChain4j.chatMemoryStore(LangChain4jTest::redis).contractText(EXPIRING));
  }

  /**
   * AI services warn against concurrent calls for one id. They are on to show what then happens.
   */
  @Test
  void messageWindow() {
    Search.assertHolds(
        "langchain4j-message-window",
        LangChain4j.chatMemory(
                context -> {
                  ChatMemoryStore store = redis(context);
                  return id ->
                      MessageWindowChatMemory.builder()
                          .id(id)
                          .maxMessages(4)
                          .chatMemoryStore(store)
                          .build();
                })
            .contractText(EXPIRING + "window: 4\nconcurrentCalls: true"));
  }

  /** Even the newest message goes if it is past the budget, so texts are kept short. */
  @Test
  void tokenWindow() {
    Search.assertHolds(
        "langchain4j-token-window",
        LangChain4j.chatMemory(
                context -> {
                  ChatMemoryStore store = redis(context);
                  return id ->
                      TokenWindowChatMemory.builder()
                          .id(id)
                          .maxTokens(500, new ByLength())
                          .chatMemoryStore(store)
                          .build();
                },
                Set.of(Feature.ROLES))
            .contractText(EXPIRING + "keeps: 3\ninput: {texts: {length: 64}}"));
  }

  @Test
  void inMemory() {
    Search.assertHolds(
        "langchain4j-in-memory",
        LangChain4j.embeddingStore(context -> new InMemoryEmbeddingStore<>()).on(Server.none()));
  }

  @Test
  void pgvector() {
    Search.assertHolds(
        "langchain4j-pgvector",
        LangChain4j.embeddingStore(
                context ->
                    PgVectorEmbeddingStore.builder()
                        .host(context.host())
                        .port(context.port())
                        .user(context.url().getUserInfo())
                        .password("unused")
                        .database(context.url().getPath().substring(1))
                        .table("memories")
                        .dimension(context.embedder().dimensions())
                        .build())
            .on(Server.postgres()));
  }

  /** Chroma changes the last of 17 digits, and a query beside a write may give half a record. */
  @Test
  void chroma() {
    Search.assertHolds(
        "langchain4j-chroma",
        LangChain4j.embeddingStore(
                context ->
                    ChromaEmbeddingStore.builder()
                        .apiVersion(ChromaApiVersion.V2)
                        .baseUrl(context.url().toString())
                        .tenantName("default_tenant")
                        .databaseName("default_database")
                        .collectionName(context.namespace())
                        .build(),
                Set.of(
                    Feature.STRING_METADATA,
                    Feature.INTEGER_METADATA,
                    Feature.FRACTION_METADATA,
                    Feature.FILTERS))
            .contractText("{memory: long-term, numbers: float, concurrentCalls: false}"));
  }

  /** Four characters make a token. */
  private static final class ByLength implements TokenCountEstimator {
    @Override
    public int estimateTokenCountInText(String text) {
      return text.length() / 4;
    }

    @Override
    public int estimateTokenCountInMessage(ChatMessage message) {
      return estimateTokenCountInText(ChatMessageSerializer.messageToJson(message));
    }

    @Override
    public int estimateTokenCountInMessages(Iterable<ChatMessage> messages) {
      return StreamSupport.stream(messages.spliterator(), false)
          .mapToInt(this::estimateTokenCountInMessage)
          .sum();
    }
  }
}
