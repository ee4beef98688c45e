package dev.recallcheck;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.cli.Main;
import dev.recallcheck.internal.report.Reports;
import java.io.BufferedReader;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A failure that was seen outlives a check that is stopped while it shrinks. */
class InterruptedShrinkTest {
  private static final String STALLED = "stalled";

  /** Shows no more than three messages. */
  private static class Forgetful extends ListMemory {
    Forgetful(Context context) {
      super(context);
    }

    void forgot() {}

    @Override
    public List<Message> history(String user, String session) throws Exception {
      List<Message> all = super.history(user, session);
      if (all.size() > 3) {
        forgot();
      }
      return all.stream().limit(3).toList();
    }
  }

  /** Checks a layer that stalls in each run after the first that fails. */
  public static void main(String[] args) {
    AtomicReference<String> failedIn = new AtomicReference<>();
    RecallCheck.conversation(
            context ->
                new Forgetful(context) {
                  @Override
                  void forgot() {
                    failedIn.compareAndSet(null, context.namespace());
                  }

                  @Override
                  public void append(String user, String session, List<Message> messages)
                      throws Exception {
                    if (failedIn.get() != null && !failedIn.get().equals(context.namespace())) {
                      System.out.println(STALLED);
                      Thread.sleep(120_000);
                    }
                    super.append(user, session, messages);
                  }
                })
        .faults()
        .seed(1)
        .scenarios(200)
        .reportsIn(Path.of(args[0]))
        .run();
  }

  @Test
  void aSignalDuringAShrinkLeavesAReportThatReplays(@TempDir Path reports) throws Exception {
    ProcessBuilder builder = Commands.inNewJvm(reports.toString()).redirectErrorStream(true);
    builder.command().replaceAll(w -> w.equals(Main.class.getName()) ? getClass().getName() : w);
    Process check = builder.start();
    try (BufferedReader out = check.inputReader(UTF_8)) {
      assertThat(out.lines().anyMatch(STALLED::equals)).isTrue();
      check.toHandle().destroy();
      assertThat(out.lines()).anyMatch(line -> line.startsWith("fail (1 finding)"));
    } finally {
      check.destroyForcibly();
    }

    assertThat(Reports.loadAll(reports)).hasSize(1);
    Path report = Reports.loadAll(reports).keySet().iterator().next();
    assertThatThrownBy(() -> RecallCheck.conversation(Forgetful::new).assertFixed(report))
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("allowed:");
    RecallCheck.conversation(ListMemory::new).assertFixed(report);
  }
}
