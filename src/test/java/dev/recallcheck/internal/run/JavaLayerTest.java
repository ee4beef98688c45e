package dev.recallcheck.internal.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recallcheck.Check;
import dev.recallcheck.RecallCheck;
import dev.recallcheck.Server;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.Message;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JavaLayerTest {
  @TempDir Path reports;

  private final List<String> closed = new CopyOnWriteArrayList<>();

  private Check<ConversationMemory> withAPool(Supplier<ConversationMemory> adapter) {
    return RecallCheck.conversation(
            context -> {
              context.closing(() -> closed.add("pool"));
              return adapter.get();
            })
        .on(Server.none())
        .reportsIn(reports);
  }

  @Test
  void aFactoryThatThrowsLeavesNothingOpen() {
    Supplier<ConversationMemory> failing =
        () -> {
          throw new IllegalStateException("no table");
        };

    assertThatThrownBy(withAPool(failing)::run).hasMessageContaining("no table");
    assertThat(closed).containsExactly("pool");
  }

  @Test
  void anAdapterThatCannotBeUsedIsClosedBeforeItsResources() {
    assertThatThrownBy(withAPool(Unusable::new)::run).hasMessageContaining("rejections()");
    assertThat(closed).containsExactly("adapter", "pool");
  }

  private final class Unusable implements ConversationMemory {
    @Override
    public Set<Class<? extends Exception>> rejections() {
      throw new IllegalStateException("not yet");
    }

    @Override
    public void append(String user, String session, List<Message> messages) {}

    @Override
    public List<Message> history(String user, String session) {
      return List.of();
    }

    @Override
    public void close() {
      closed.add("adapter");
    }
  }
}
