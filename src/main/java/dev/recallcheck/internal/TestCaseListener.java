package dev.recallcheck.internal;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;

/** Keeps {@link RunningTest} up to date. The JUnit Platform finds it as a service. */
public final class TestCaseListener implements TestExecutionListener {
  private final Map<String, Runnable> exits = new ConcurrentHashMap<>();

  @Override
  public void executionStarted(TestIdentifier test) {
    if (test.isTest()) {
      exits.put(test.getUniqueId(), identify(UniqueId.parse(test.getUniqueId())).enter());
    }
  }

  @Override
  public void executionFinished(TestIdentifier test, TestExecutionResult result) {
    Runnable exit = exits.remove(test.getUniqueId());
    if (exit != null) {
      exit.run();
    }
  }

  /** A case goes by its number, since its display name may differ from one run to the next. */
  private static RunningTest identify(UniqueId id) {
    StringBuilder method = new StringBuilder();
    StringBuilder invocation = new StringBuilder();
    for (UniqueId.Segment segment : id.getSegments()) {
      String value = segment.getValue();
      if (segment.getType().equals("engine")) {
        // What comes before it is a suite, which must not change the name.
        method.setLength(0);
      } else if (value.startsWith("#")) {
        invocation.append('[').append(value.substring(1)).append(']');
      } else {
        method.append(method.isEmpty() ? "" : segment.getType().equals("nested-class") ? "$" : ".");
        method.append(value.replaceFirst("\\(.*", ""));
      }
    }
    return new RunningTest(method.toString(), invocation.toString());
  }
}
