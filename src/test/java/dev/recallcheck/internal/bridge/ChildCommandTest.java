package dev.recallcheck.internal.bridge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChildCommandTest {
  @Test
  void wordsAreSplitAsAShellWouldAndNothingIsExpanded() {
    assertThat(ShellWords.split(" a\\ b 'c \\d'\"e \\\"\\n\\$\" '' $HOME *\\\n.py\t`x`"))
        .containsExactly("a b", "c \\de \"\\n$", "", "$HOME", "*.py", "`x`");
  }

  @Test
  void aQuotedWordSplitsBackIntoItself() {
    for (String word : List.of("plain", "a b", "it's", "\"", "\\", "$(x)", "a\nb", "", "A=b")) {
      assertThat(ShellWords.split("x " + ShellWords.quote(word))).containsExactly("x", word);
    }
  }

  @ParameterizedTest
  @CsvSource({"' ', empty", "a \"b, never closed", "MODE=1 python a.py, begin it with env"})
  void aBadCommandIsRefusedWithItsCause(String command, String cause) {
    assertThatThrownBy(() -> ShellWords.split(command)).hasMessageContaining(cause);
  }

  @Test
  void itsNameHasNoFoldersAndNoSecrets() {
    ChildCommand command =
        ChildCommand.parse(
            "env API_KEY=k1 /opt/venv/bin/python ./a.py --db-password k2 redis://u:k3@h/0");

    assertThat(command.name())
        .isEqualTo("env API_KEY=*** python a.py --db-password *** redis://***@h/0");
    assertThat(command.toString()).doesNotContain("k1", "k2", "k3");
  }
}
