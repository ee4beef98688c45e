import com.zaxxer.hikari.HikariDataSource;
import java.util.Map;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.memory.MessageWindowChatMemory;
import org.springframework.ai.chat.memory.repository.jdbc.JdbcChatMemoryRepository;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.core.io.ClassPathResource;
import org.springframework.jdbc.datasource.init.ResourceDatabasePopulator;

/** A message's metadata is accepted, and does not come back. */
class DroppedMetadata {
  @SuppressWarnings("removal")
  public static void main(String[] args) {
    HikariDataSource database = new HikariDataSource();
    database.setJdbcUrl(System.getenv("POSTGRES_URL"));
    new ResourceDatabasePopulator(
            new ClassPathResource("schema-postgresql.sql", JdbcChatMemoryRepository.class))
        .execute(database);
    ChatMemory memory =
        MessageWindowChatMemory.builder()
            .chatMemoryRepository(JdbcChatMemoryRepository.builder().dataSource(database).build())
            .maxMessages(4)
            .build();

    memory.add("c", UserMessage.builder().text("m1").metadata(Map.of("a", "1")).build());
    Map<String, Object> saw = memory.get("c").get(0).getMetadata();
    System.out.println("expected: a=1\nsaw: " + saw);
    System.exit(saw.containsKey("a") ? 1 : 0);
  }
}
