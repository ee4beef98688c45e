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

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          a --max-tokens 4000 --token-limit=900 --tokenizer=cl100k_base |
          env MAX_TOKENS=4000 MODEL=gpt-4o a --memory-key chat_history  |
          a --no-token --fast --secret-file pom.xml --auth basic        |
          env DB_PASS=walrus OTHER=hunter22 a | env 'DB_PASS=***' 'OTHER=***' a
          a --azure-key=ab12cd34 --pw 9       | a '--azure-key=***' --pw '***'
          sh -c 'a --password narwhal'        | sh -c 'a --password ***'
          a http://h/hook/x9y8z7w6v5/send     | a 'http://h/hook/***/send'
          """)
  void itIsShownWithItsSettingsAndWithoutItsSecrets(String command, String shown) {
    assertThat(ChildCommand.parse(command)).hasToString(shown == null ? command : shown);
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
