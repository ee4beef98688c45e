import com.zaxxer.hikari.HikariDataSource;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.memory.MessageWindowChatMemory;
import org.springframework.ai.chat.memory.repository.jdbc.JdbcChatMemoryRepository;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.core.io.ClassPathResource;
import org.springframework.jdbc.datasource.init.ResourceDatabasePopulator;

/** Two racing adds each save the whole window, so it is there twice, and over its limit. */
class RacingAddsDuplicate {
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

    System.out.println("expected: at most 4 messages, each once");
    for (int round = 1; round <= 1000; round++) {
      String id = "c" + round;
      memory.add(id, List.of(new UserMessage("m1"), new UserMessage("m2")));
      CompletableFuture<Void> other =
          CompletableFuture.runAsync(() -> memory.add(id, new UserMessage("other")));
      memory.add(id, new UserMessage("mine"));
      other.join();
      List<String> saw = memory.get(id).stream().map(Message::getText).toList();
      if (saw.size() > 4 && saw.indexOf("m1") != saw.lastIndexOf("m1")) {
        System.out.println("saw, in round " + round + ": " + saw);
        System.exit(0);
      }
    }
    System.out.println("saw: that, in every round");
    System.exit(1);
  }
}
