package dev.recallcheck.internal.bridge;

import dev.recallcheck.internal.Secrets;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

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

  /** The child may repeat them, in a usage message for instance. */
  void rememberSecrets() {
    for (int i = 0; i < words.size(); i++) {
      (followsFlag(i) ? Stream.of(words.get(i)) : Secrets.in(words.get(i)))
          .forEach(Secrets::remember);
    }
  }

  private List<String> withoutSecrets() {
    return IntStream.range(0, words.size())
        .mapToObj(i -> followsFlag(i) ? Secrets.HIDDEN : Secrets.hideMarked(words.get(i)))
        .toList();
  }

  private boolean followsFlag(int index) {
    return index > 0 && Secrets.followsFlag(words.get(index - 1));
  }

  @Override
  public String toString() {
    return withoutSecrets().stream().map(ShellWords::quote).collect(Collectors.joining(" "));
  }
}
