package dev.recallcheck.internal.bridge;

import dev.recallcheck.internal.Secrets;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The command that starts a layer's process. It is shown only without what looks like a secret. */
public record ChildCommand(List<String> words) {
  public static ChildCommand parse(String command) {
    return new ChildCommand(ShellWords.split(command));
  }

  /** A name for its check that is the same on every machine: its words without their folders. */
  public String name() {
    return withoutSecrets().stream()
        .map(word -> word.matches("(?s).*(\\s|://).*") ? word : word.replaceFirst("^.*/(?=.)", ""))
        .collect(Collectors.joining(" "));
  }

  private List<String> withoutSecrets() {
    return IntStream.range(0, words.size())
        .mapToObj(
            i ->
                i > 0 && Secrets.followsFlag(words.get(i - 1))
                    ? Secrets.HIDDEN
                    : Secrets.hide(words.get(i)))
        .toList();
  }

  @Override
  public String toString() {
    return withoutSecrets().stream().map(ShellWords::quote).collect(Collectors.joining(" "));
  }
}
