package example;

import com.zaxxer.hikari.HikariDataSource;
import dev.recallcheck.RecallCheck;
import dev.recallcheck.Server;
import dev.recallcheck.adapter.Feature;
import java.util.Objects;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.core.io.ClassPathResource;
import org.springframework.jdbc.datasource.init.ResourceDatabasePopulator;

class SpringAiTest {
  private static final String SCHEMA =
      "org/springframework/ai/chat/memory/repository/jdbc/schema-postgresql.sql";
  private static final HikariDataSource DATABASE = new HikariDataSource();

  @BeforeAll
  static void createTable() {
    DATABASE.setJdbcUrl(
        Objects.requireNonNull(
            System.getenv("POSTGRES_URL"), "POSTGRES_URL is not set; ./run starts a PostgreSQL"));
    new ResourceDatabasePopulator(new ClassPathResource(SCHEMA)).execute(DATABASE);
  }

  @AfterAll
  static void disconnect() {
    DATABASE.close();
  }

  @Test
  void theWindowHoldsForOneCallAtATime() {
    check("window", 4);
  }

  @Test
  void racesHaveNoNewFinding() {
    check("races", 4);
  }

  @Test
  void richMessagesHaveNoNewFinding() {
    check(
        "messages", Integer.MAX_VALUE, Feature.ROLES, Feature.TOOL_CALLS, Feature.STRING_METADATA);
  }

  private static void check(String name, int window, Feature... features) {
    Search.assertHolds(
        RecallCheck.conversation(
                context -> JdbcChat.open(DATABASE, context.namespace(), window, features))
            .on(Server.none())
            .named("spring-ai-" + name)
            .contract("contracts/" + name + ".yaml"));
  }
}
