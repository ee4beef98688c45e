package dev.recallcheck.internal.bridge;

import dev.recallcheck.internal.SecretShapes;
import dev.recallcheck.internal.Secrets;
import java.io.File;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The command that starts a layer's process. It is shown only without what looks like a secret. */
public record ChildCommand(List<String> words) {
  private static final Pattern ASSIGNMENT = Pattern.compile("(?s)([\\w.-]+)=(.+)");

  public static ChildCommand parse(String command) {
    ChildCommand parsed = new ChildCommand(ShellWords.split(command));
    parsed.rememberSecrets();
    return parsed;
  }

  /** A name for its check that is the same on every machine: its words without their folders. */
  public String name() {
    return IntStream.range(0, words.size())
        .mapToObj(i -> shown(i, variable -> Secrets.HIDDEN))
        .map(word -> word.matches("(?s).*(\\s|://).*") ? word : word.replaceFirst("^.*/(?=.)", ""))
        .collect(Collectors.joining(" "));
  }

  /** The child may repeat them, in a usage message for instance. */
  void rememberSecrets() {
    // A word may be a command itself, as after sh -c.
    List<String> inner = words.stream().flatMap(w -> Stream.of(w.split("[\\s'\"]+"))).toList();
    for (List<String> each : List.of(words, inner)) {
      for (int i = 0; i < each.size(); i++) {
        Secrets.rememberInside(each.get(i));
        secretAt(each, i).ifPresent(Secrets::rememberSurely);
      }
    }
  }

  /** The end of the word, if a flag or a variable gets a secret there. */
  private static Optional<String> secretAt(List<String> words, int index) {
    String word = words.get(index);
    String before = index == 0 ? "" : words.get(index - 1);
    if (before.matches("-[\\w.-]+") && SecretShapes.inCommand(before, word)) {
      return Optional.of(word);
    }
    Matcher assigned = ASSIGNMENT.matcher(word);
    return assigned.matches() && SecretShapes.inCommand(assigned.group(1), assigned.group(2))
        ? Optional.of(assigned.group(2))
        : Optional.empty();
  }

  private String shown(int index, UnaryOperator<String> reference) {
    String word = words.get(index);
    return secretAt(words, index)
        .map(
            secret ->
                word.substring(0, word.length() - secret.length())
                    + Secrets.variableOf(secret).map(reference).orElse(Secrets.HIDDEN))
        .orElseGet(() -> new File(word).exists() ? word : Secrets.hide(word, reference));
  }

  /** The command, with what {@code reference} makes of a variable that holds a secret in it. */
  public String line(UnaryOperator<String> reference) {
    return IntStream.range(0, words.size())
        .mapToObj(i -> ShellWords.quote(shown(i, reference)))
        .collect(Collectors.joining(" "));
  }

  @Override
  public String toString() {
    return line(variable -> Secrets.HIDDEN);
  }
}
