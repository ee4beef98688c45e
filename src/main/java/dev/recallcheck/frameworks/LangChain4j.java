package dev.recallcheck.frameworks;

import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.memory.ChatMemory;
import dev.langchain4j.store.embedding.EmbeddingStore;
import dev.langchain4j.store.memory.chat.ChatMemoryStore;
import dev.recallcheck.Check;
import dev.recallcheck.RecallCheck;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.adapter.LongTermMemory;
import java.util.Set;
import java.util.function.Function;

/**
 * Checks of LangChain4j's interfaces.
 *
 * <pre>{@code
 * LangChain4j.chatMemoryStore(context -> new MyStore(context.url())).assertHolds();
 * }</pre>
 */
public final class LangChain4j {
  static final Framework FRAMEWORK =
      new Framework(
          "LangChain4j",
          "1.13 to 1.24",
          Set.of(
              "dev.langchain4j.store.memory.chat.InMemoryChatMemoryStore",
              "dev.langchain4j.store.embedding.inmemory.InMemoryEmbeddingStore"));

  private static final Set<Feature> OF_MESSAGES =
      Set.of(Feature.ROLES, Feature.TOOL_CALLS, Feature.STRING_METADATA);
  private static final Set<Feature> OF_RECORDS =
      Set.of(Feature.STRING_METADATA, Feature.INTEGER_METADATA, Feature.FILTERS, Feature.MIN_SCORE);

  private LangChain4j() {}

  /** Checks a store of messages, with roles, tool calls and attributes that are strings. */
  public static Check<ConversationMemory> chatMemoryStore(Opener<? extends ChatMemoryStore> store) {
    return chatMemoryStore(store, OF_MESSAGES);
  }

  /** The same with these features. */
  public static Check<ConversationMemory> chatMemoryStore(
      Opener<? extends ChatMemoryStore> store, Set<Feature> features) {
    FRAMEWORK.require(() -> LangChainMessages.tryOut());
    return RecallCheck.conversation(
        context ->
            new LangChainStore(Framework.open(store, context), context.namespace(), features));
  }

  /**
   * Checks the memories that the function gives for each id, as a {@code ChatMemoryProvider} does.
   */
  public static Check<ConversationMemory> chatMemory(
      Opener<Function<String, ChatMemory>> memories) {
    return chatMemory(memories, OF_MESSAGES);
  }

  /** The same with these features. */
  public static Check<ConversationMemory> chatMemory(
      Opener<Function<String, ChatMemory>> memories, Set<Feature> features) {
    FRAMEWORK.require(() -> LangChainMessages.tryOut());
    return RecallCheck.conversation(
        context ->
            new LangChainMemory(Framework.open(memories, context), context.namespace(), features));
  }

  /**
   * Checks one store for all users, who are kept apart by a filter on metadata. Its vectors have
   * {@code context.embedder().dimensions()} numbers.
   */
  public static Check<LongTermMemory> embeddingStore(
      Opener<? extends EmbeddingStore<TextSegment>> store) {
    return embeddingStore(store, OF_RECORDS);
  }

  /** The same with these features. */
  public static Check<LongTermMemory> embeddingStore(
      Opener<? extends EmbeddingStore<TextSegment>> store, Set<Feature> features) {
    FRAMEWORK.require(() -> LangChainRecords.tryOut());
    return RecallCheck.longTerm(
        context ->
            new LangChainRecords(Framework.open(store, context), context.embedder(), features));
  }
}
