package dev.recallcheck.internal.bridge;

import dev.recallcheck.internal.SetupException;
import java.util.ArrayList;
import java.util.List;

/** Command lines, as a POSIX shell splits them. Nothing is expanded. */
public final class ShellWords {

  private ShellWords() {}

  public static List<String> split(String command) {
    List<String> words = new ArrayList<>();
    StringBuilder word = null;
    int at = 0;
    while (at < command.length()) {
      char c = command.charAt(at++);
      if (c == '\\' && command.startsWith("\n", at)) {
        at++;
      } else if (" \t\r\n".indexOf(c) >= 0) {
        if (word != null) {
          words.add(word.toString());
        }
        word = null;
      } else {
        word = word == null ? new StringBuilder() : word;
        if (c == '\'' || c == '"') {
          at = quoted(command, at, c, word);
        } else {
          word.append(c == '\\' && at < command.length() ? command.charAt(at++) : c);
        }
      }
    }
    if (word != null) {
      words.add(word.toString());
    }
    requireProgram(words, command);
    return words;
  }

  /** Copies up to the closing quote, and returns the place after it. */
  private static int quoted(String command, int from, char quote, StringBuilder word) {
    int at = from;
    while (at < command.length()) {
      char c = command.charAt(at++);
      if (c == quote) {
        return at;
      }
      boolean escapes =
          quote == '"'
              && c == '\\'
              && at < command.length()
              && "$`\"\\\n".indexOf(command.charAt(at)) >= 0;
      char literal = escapes ? command.charAt(at++) : c;
      if (!escapes || literal != '\n') {
        word.append(literal);
      }
    }
    throw new SetupException("the command has a " + quote + " that is never closed");
  }

  private static void requireProgram(List<String> words, String command) {
    if (words.isEmpty() || words.get(0).isEmpty()) {
      throw new SetupException("the command is empty");
    }
    if (command.indexOf('\0') >= 0) {
      throw new SetupException("the command has a NUL character");
    }
    if (words.get(0).matches("(?s)[A-Za-z_]\\w*=.*")) {
      throw new SetupException("no shell runs the command; to set a variable, begin it with env");
    }
  }

  /** A hint for a command that failed and seems to expect a shell; else nothing. */
  static String hint(List<String> words) {
    boolean operator = words.stream().anyMatch(word -> word.matches("[|&;<>]+"));
    return operator || words.get(0).matches("(?s)[~$].*")
        ? ". No shell runs the command; for one, write sh -c '...'"
        : "";
  }

  /** A text as one word, ready to paste into a shell. */
  public static String quote(String text) {
    return text.matches("[\\w./:+,@-][\\w./:+,@=-]*")
        ? text
        : "'" + text.replace("'", "'\\''") + "'";
  }
}
