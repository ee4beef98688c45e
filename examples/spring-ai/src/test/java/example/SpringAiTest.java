package example;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.recallcheck.Check;
import dev.recallcheck.Server;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.frameworks.SpringAi;
import java.net.URI;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.memory.ChatMemoryRepository;
import org.springframework.ai.chat.memory.MessageWindowChatMemory;
import org.springframework.ai.chat.memory.repository.jdbc.JdbcChatMemoryRepository;
import org.springframework.ai.vectorstore.SimpleVectorStore;
import org.springframework.ai.vectorstore.pgvector.PgVectorStore;
import org.springframework.core.io.ClassPathResource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.init.ResourceDatabasePopulator;

@SuppressWarnings("removal") // Spring AI 2.1 deprecates its chat memory, and keeps it until 3.0.
class SpringAiTest {
  private static final String SCHEMA =
      "org/springframework/ai/chat/memory/repository/jdbc/schema-postgresql.sql";

  private static HikariDataSource database(Context context) {
    URI url = context.url();
    HikariDataSource database = context.closing(new HikariDataSource());
    database.setJdbcUrl("jdbc:postgresql://" + url.getHost() + ":" + url.getPort() + url.getPath());
    database.setUsername(url.getUserInfo());
    // Each scenario has a new pool, and would otherwise open ten connections.
    database.setMinimumIdle(0);
    return database;
  }

  private static ChatMemoryRepository repository(Context context) {
    HikariDataSource database = database(context);
    new ResourceDatabasePopulator(new ClassPathResource(SCHEMA)).execute(database);
    return JdbcChatMemoryRepository.builder().dataSource(database).build();
  }

  private static ChatMemory window(Context context) {
    return MessageWindowChatMemory.builder()
        .chatMemoryRepository(repository(context))
        .maxMessages(4)
        .build();
  }

  @Test
  void jdbcRepository() {
    Search.assertHolds(
        "spring-ai-jdbc-repository", SpringAi.chatMemoryRepository(SpringAiTest::repository));
  }

  @Test
  void jdbcRepositoryWithToolsAndMetadata() {
    Set<Feature> rich = Set.of(Feature.ROLES, Feature.TOOL_CALLS, Feature.STRING_METADATA);
    Search.assertHolds(
        "spring-ai-jdbc-repository-with-tools-and-metadata",
        SpringAi.chatMemoryRepository(SpringAiTest::repository, rich));
  }

  @Test
  void windowForOneCallAtATime() {
    Search.assertHolds(
        "spring-ai-window-for-one-call-at-a-time",
        SpringAi.chatMemory(SpringAiTest::window)
            .contractText("{memory: conversation, window: 4, concurrentCalls: false}"));
  }

  /** In an application the memory is one bean, which all requests share. */
  private static Check<?> forManyThreads() {
    return SpringAi.chatMemory(SpringAiTest::window)
        .contractText("{memory: conversation, window: 4}")
        .sharedInstance();
  }

  @Test
  void windowForManyThreads() {
    Search.assertHolds("spring-ai-window-for-many-threads", forManyThreads());
  }

  @Test
  void theKnownRaceReplaysEveryTime() {
    assertThat(forManyThreads().replay("shrink-reports/lost-write-f2bd.json", 100)).isEqualTo(100);
  }

  @Test
  void simpleVectorStore() {
    Search.assertHolds(
        "spring-ai-simple-vector-store",
        SpringAi.vectorStore(
                context -> SimpleVectorStore.builder(SpringAi.embeddingModel(context)).build())
            .on(Server.none()));
  }

  @Test
  void pgvector() {
    Search.assertHolds(
        "spring-ai-pgvector",
        SpringAi.vectorStore(
            context -> {
              PgVectorStore store =
                  PgVectorStore.builder(
                          new JdbcTemplate(database(context)), SpringAi.embeddingModel(context))
                      .initializeSchema(true)
                      .build();
              store.afterPropertiesSet();
              return store;
            }));
  }
}
