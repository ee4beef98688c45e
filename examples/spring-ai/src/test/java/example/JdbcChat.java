package example;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.adapter.Message;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import javax.sql.DataSource;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.memory.MessageWindowChatMemory;
import org.springframework.ai.chat.memory.repository.jdbc.JdbcChatMemoryRepository;
import org.springframework.ai.chat.memory.repository.jdbc.PostgresChatMemoryRepositoryDialect;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.jdbc.core.JdbcTemplate;

/** Spring AI's window memory over its JDBC repository. */
@SuppressWarnings("removal") // Spring AI 2.1 deprecates ChatMemory, and keeps it until 3.0.
record JdbcChat(ChatMemory memory, String namespace, Set<Feature> features)
    implements ConversationMemory {

  static JdbcChat open(DataSource database, String namespace, int window, Feature... features) {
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
    return new JdbcChat(memory, namespace, Set.of(features));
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

  /** The library's schema gives an id 36 characters, the length of a UUID. */
  private String id(String user, String session) {
    String name = namespace + ":" + user.length() + ":" + user + ":" + session;
    return UUID.nameUUIDFromBytes(name.getBytes(UTF_8)).toString();
  }
}
