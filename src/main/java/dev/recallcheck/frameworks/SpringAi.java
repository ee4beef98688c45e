package dev.recallcheck.frameworks;

import dev.recallcheck.Check;
import dev.recallcheck.RecallCheck;
import dev.recallcheck.Server;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.adapter.LongTermMemory;
import java.util.Set;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.memory.ChatMemoryRepository;
import org.springframework.ai.embedding.EmbeddingModel;
import org.springframework.ai.vectorstore.VectorStore;

/**
 * Checks of Spring AI's interfaces. Each runs on PostgreSQL unless {@link Check#on} says otherwise.
 *
 * <pre>{@code
 * SpringAi.chatMemoryRepository(context -> new MyRepository(context.url())).assertHolds();
 * }</pre>
 */
@SuppressWarnings("removal") // Spring AI 2.1 deprecates its chat memory, and keeps it until 3.0.
public final class SpringAi {
  static final Framework FRAMEWORK =
      new Framework(
          "Spring AI",
          "2.1",
          Set.of(
              "org.springframework.ai.chat.memory.InMemoryChatMemoryRepository",
              "org.springframework.ai.vectorstore.SimpleVectorStore"));

  /** Its own repositories differ on tool calls and metadata. */
  private static final Set<Feature> OF_MESSAGES = Set.of(Feature.ROLES);

  private static final Set<Feature> OF_RECORDS =
      Set.of(
          Feature.STRING_METADATA,
          Feature.INTEGER_METADATA,
          Feature.BOOLEAN_METADATA,
          Feature.FILTERS);

  private SpringAi() {}

  /** Checks a repository, with messages of each role but that of tools. */
  public static Check<ConversationMemory> chatMemoryRepository(
      Opener<? extends ChatMemoryRepository> repository) {
    return chatMemoryRepository(repository, OF_MESSAGES);
  }

  /** The same with these features. */
  public static Check<ConversationMemory> chatMemoryRepository(
      Opener<? extends ChatMemoryRepository> repository, Set<Feature> features) {
    FRAMEWORK.require(() -> SpringMessages.tryOut());
    return RecallCheck.conversation(
            context -> new SpringRepository(Framework.open(repository, context), features))
        .on(Server.postgres());
  }

  /**
   * Checks a memory against the rules of {@code MessageWindowChatMemory}, with its window of 20.
   */
  public static Check<ConversationMemory> chatMemory(Opener<? extends ChatMemory> memory) {
    return chatMemory(memory, OF_MESSAGES);
  }

  /** The same with these features. */
  public static Check<ConversationMemory> chatMemory(
      Opener<? extends ChatMemory> memory, Set<Feature> features) {
    FRAMEWORK.require(() -> SpringMessages.tryOut());
    return RecallCheck.conversation(
            context -> new SpringChatMemory(Framework.open(memory, context), features))
        .on(Server.postgres());
  }

  /**
   * Checks one store for all users, who are kept apart by a filter on metadata. Build it with
   * {@link #embeddingModel}.
   */
  public static Check<LongTermMemory> vectorStore(Opener<? extends VectorStore> store) {
    return vectorStore(store, OF_RECORDS);
  }

  /** The same with these features. */
  public static Check<LongTermMemory> vectorStore(
      Opener<? extends VectorStore> store, Set<Feature> features) {
    FRAMEWORK.require(() -> SpringRecords.tryOut());
    return RecallCheck.longTerm(
            context -> new SpringRecords(Framework.open(store, context), features))
        .on(Server.postgres());
  }

  /** The context's embedder, as Spring AI takes one. */
  public static EmbeddingModel embeddingModel(Context context) {
    return SpringEmbeddings.of(context.embedder());
  }
}
