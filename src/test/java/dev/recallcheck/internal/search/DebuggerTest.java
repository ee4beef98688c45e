package dev.recallcheck.internal.search;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.jdi.Bootstrap;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.connect.AttachingConnector;
import dev.recallcheck.ListMemory;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.bridge.Bridge;
import dev.recallcheck.internal.bridge.ChildCommand;
import dev.recallcheck.internal.judge.JudgedRun;
import dev.recallcheck.internal.judge.ScenarioRunner;
import dev.recallcheck.internal.launch.ServerSpec;
import dev.recallcheck.internal.launch.ServerTypes;
import dev.recallcheck.internal.run.Layer;
import dev.recallcheck.internal.run.LayerUnderTest;
import dev.recallcheck.internal.scenario.Scenario;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Each check runs in a JVM of its own, since a debugger lifts the limits of the whole JVM. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class DebuggerTest {
  private static final Duration LIMIT = Duration.ofSeconds(2);

  private Process check;
  private BufferedReader output;

  /** Runs one append. In Java, that goes on only when the standard input has ended. */
  static final class OneAppend {
    public static void main(String[] args) {
      try (Engine engine = args[0].equals("java") ? inJava() : inPython()) {
        JudgedRun trial =
            new ScenarioRunner(engine.setup().withHangLimit(LIMIT))
                .run(new Scenario(List.of(ByHand.append(1, 0))));
        System.out.println(trial.passed() ? "passed" : ByHand.anomaly(trial).orElseThrow());
      }
    }

    private static Engine inJava() {
      return ByHand.start(
          context ->
              new ListMemory(context) {
                @Override
                public void append(String user, String session, List<Message> messages)
                    throws Exception {
                  if (user.equals("alice")) {
                    System.out.println("appending");
                    System.in.readAllBytes();
                  }
                  super.append(user, session, messages);
                }
              },
          "recovery: none");
    }

    private static Engine inPython() {
      Layer.Opener child = new Bridge(ChildCommand.parse("python3 src/test/resources/stopped.py"));
      LayerUnderTest underTest = new LayerUnderTest(child, child, LayerUnderTest.Topology.SHARED);
      return Engines.start(underTest, ServerSpec.of(ServerTypes.named("none")), null);
    }
  }

  /** Starts the check under a debug agent, and returns the port on which that listens. */
  private String start(String language, boolean awaitsDebugger) throws IOException {
    check =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-agentlib:jdwp=transport=dt_socket,server=y,address=127.0.0.1:0,suspend="
                    + (awaitsDebugger ? "y" : "n"),
                "-cp",
                System.getProperty("java.class.path"),
                OneAppend.class.getName(),
                language)
            .redirectErrorStream(true)
            .start();
    output = check.inputReader();
    return lineWith("dt_socket").replaceFirst(".*\\D", "");
  }

  private String lineWith(String text) {
    return output.lines().filter(line -> line.contains(text)).findFirst().orElseThrow();
  }

  @AfterEach
  void end() throws InterruptedException {
    check.destroy();
    check.waitFor(1, TimeUnit.MINUTES);
  }

  @Test
  void aCallMayStandStillWhileADebuggerIsAttachedAndGoOnWhenItLeaves() throws Exception {
    AttachingConnector connector =
        Bootstrap.virtualMachineManager().attachingConnectors().stream()
            .filter(each -> each.name().equals("com.sun.jdi.SocketAttach"))
            .findFirst()
            .orElseThrow();
    var arguments = connector.defaultArguments();
    arguments.get("hostname").setValue("127.0.0.1");
    arguments.get("port").setValue(start("java", true));
    VirtualMachine debugged = connector.attach(arguments);
    debugged.eventQueue().remove().resume();
    lineWith("a debugger is attached, so calls have no time limit");
    lineWith("appending");

    // In the first wait only the call stands still, and in the second every thread.
    Thread.sleep(LIMIT.toMillis());
    debugged.suspend();
    Thread.sleep(LIMIT.toMillis());
    debugged.dispose();
    check.getOutputStream().close();

    assertThat(output.lines()).contains("passed");
  }

  @Test
  void aDebugAgentWithNoDebuggerLeavesTheLimitAsItIs() throws IOException {
    start("java", false);
    assertThat(output.lines()).contains("HANG");
  }

  @Test
  void aPythonChildMayStandAtABreakpoint() throws IOException {
    start("python", false);
    assertThat(output.lines()).contains("passed").anyMatch(line -> line.contains("no time limit"));
  }
}
