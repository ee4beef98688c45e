package dev.recallcheck.internal.run;

import dev.recallcheck.internal.Secrets;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.gate.Excerpts;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Puts what a layer has thrown into words. */
final class Thrown {
  private static final int LONGEST_MESSAGE = 240;
  private static final int INNER_FRAMES = 3;
  private static final int OUTER_FRAMES = 5;

  private Thrown() {}

  /** An exception and its root cause, on one line. */
  static String describe(Throwable thrown) {
    Throwable root = thrown;
    for (int depth = 0; root.getCause() != null && depth < 20; depth++) {
      root = root.getCause();
    }
    String text = brief(thrown);
    return text.contains(Secrets.hideInError(String.valueOf(root.getMessage())))
            || root.equals(thrown)
        ? text
        : text + ", caused by " + brief(root);
  }

  /** The frames of an exception that are the layer's, under a heading on a new line. */
  static String trace(Throwable thrown) {
    List<String> frames =
        Stream.of(thrown.getStackTrace())
            .takeWhile(frame -> !frame.getClassName().equals(JavaLayer.class.getName()))
            .filter(frame -> !String.valueOf(frame.getModuleName()).startsWith("java."))
            .map(frame -> "\n    " + Show.visible(frame.toString()))
            .collect(Collectors.toCollection(ArrayList::new));
    if (frames.size() > INNER_FRAMES + OUTER_FRAMES + 1) {
      // A driver's frames come first, and would leave no room for the layer's own.
      frames.subList(INNER_FRAMES, frames.size() - OUTER_FRAMES).clear();
      frames.add(INNER_FRAMES, "\n    ...");
    }
    return frames.isEmpty() ? "" : "\n  It was thrown at:" + String.join("", frames);
  }

  private static String brief(Throwable thrown) {
    String message = thrown.getMessage();
    String name = thrown.getClass().getSimpleName();
    if (message == null) {
      return name;
    }
    // An error from another process already names its own type.
    String line = Secrets.hideInError(message).strip().replaceAll("\\s*\\R\\s*", " ");
    return (thrown instanceof Relayed ? "" : name + ": ")
        + (line.length() <= LONGEST_MESSAGE ? line : Excerpts.cut(line, LONGEST_MESSAGE) + "...");
  }
}
