import com.zaxxer.hikari.HikariDataSource;
import java.util.List;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.memory.MessageWindowChatMemory;
import org.springframework.ai.chat.memory.repository.jdbc.JdbcChatMemoryRepository;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.Message;
import org.springframework.core.io.ClassPathResource;
import org.springframework.jdbc.datasource.init.ResourceDatabasePopulator;

/** An assistant message that calls a tool is accepted, and is gone with its text. */
class DroppedToolCalls {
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

    AssistantMessage.ToolCall call =
        new AssistantMessage.ToolCall("1", "function", "weather", "{}");
    memory.add("c", AssistantMessage.builder().content("m1").toolCalls(List.of(call)).build());
    List<Message> saw = memory.get("c");
    System.out.println("expected: m1 with its tool call\nsaw: " + saw);
    System.exit(saw.isEmpty() ? 0 : 1);
  }
}
