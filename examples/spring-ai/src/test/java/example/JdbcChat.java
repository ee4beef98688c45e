package example;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.zaxxer.hikari.HikariDataSource;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.adapter.Message;
import java.net.URI;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.memory.MessageWindowChatMemory;
import org.springframework.ai.chat.memory.repository.jdbc.JdbcChatMemoryRepository;
import org.springframework.ai.chat.memory.repository.jdbc.PostgresChatMemoryRepositoryDialect;
import org.springframework.core.io.ClassPathResource;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.init.ResourceDatabasePopulator;

/** Spring AI's window memory over its JDBC repository. */
@SuppressWarnings("removal") // Spring AI 2.1 deprecates ChatMemory, and keeps it until 3.0.
record JdbcChat(ChatMemory memory, HikariDataSource database, Set<Feature> features)
    implements ConversationMemory {
  private static final String SCHEMA =
      "org/springframework/ai/chat/memory/repository/jdbc/schema-postgresql.sql";

  static JdbcChat open(URI url, int window, Feature... features) {
    HikariDataSource database = new HikariDataSource();
    database.setJdbcUrl("jdbc:postgresql://" + url.getHost() + ":" + url.getPort() + url.getPath());
    database.setUsername(url.getUserInfo());
    // Each scenario has a new pool, and would otherwise open ten connections.
    database.setMinimumIdle(0);
    new ResourceDatabasePopulator(new ClassPathResource(SCHEMA)).execute(database);
    JdbcChatMemoryRepository repository =
        JdbcChatMemoryRepository.builder()
            .jdbcTemplate(new JdbcTemplate(database))
            .dialect(new PostgresChatMemoryRepositoryDialect())
            .build();
    ChatMemory memory =
        MessageWindowChatMemory.builder()
            .chatMemoryRepository(repository)
            .maxMessages(window)
            .build();
    return new JdbcChat(memory, database, Set.of(features));
  }

  @Override
  public void append(String user, String session, List<Message> messages) {
    try {
      memory.add(id(user, session), messages.stream().map(ChatMessages::toLibrary).toList());
    } catch (DataIntegrityViolationException e) {
      // How Spring says that the database refused a value, such as text with a NUL in it.
      throw new IllegalArgumentException(e);
    }
  }

  @Override
  public List<Message> history(String user, String session) {
    return memory.get(id(user, session)).stream().map(ChatMessages::fromLibrary).toList();
  }

  @Override
  public void clear(String user, String session) {
    memory.clear(id(user, session));
  }

  @Override
  public void close() {
    database.close();
  }

  /** The library's schema gives an id 36 characters, the length of a UUID. */
  private static String id(String user, String session) {
    String name = user.length() + ":" + user + ":" + session;
    return UUID.nameUUIDFromBytes(name.getBytes(UTF_8)).toString();
  }
}
