package dev.recallcheck.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          redis://u:p@ss@host/0                  | redis://***@host/0
          GET /m?user=a&api_key=k1&k=2           | GET /m?user=a&api_key=***&k=2
          GET /m?key=k1                          | GET /m?key=***
          password=it's&x=1                      | password=***&x=1
          {"accessToken": "k\\"1", "user":"a"}   | {"accessToken": "***", "user":"a"}
          {"body":"{\\"secret\\":\\"k1\\"}"}     | {"body":"{\\"secret\\":\\"***\\"}"}
          {"X-Api-Key":"k1k1...                  | {"X-Api-Key":"***
          Config(api_key='k1', url='h?token=k2') | Config(api_key='***', url='h?token=***')
          Authorization: Basic azE6azI=          | Authorization: Basic ***
          Authorization: Bearer k1k1k1           | Authorization: Bearer ***
          bad key sk-0123456789abcdefgh given    | bad key *** given
          """)
  void aSecretIsHiddenAndWhatStandsAroundItStays(String text, String shown) {
    assertThat(Secrets.hide(text)).isEqualTo(shown);
    assertThat(Secrets.hide(shown)).isEqualTo(shown);
  }

  @ParameterizedTest
  @ValueSource(strings = {"GET ns:token:alice", "{\"max_tokens\":9}", "python tokens:Chat", "a@b"})
  void whatOnlyLooksLikeOneIsLeft(String text) {
    assertThat(Secrets.hide(text)).isEqualTo(text);
  }

  @Test
  void aGivenSecretIsHiddenUnmarkedUnlessItCouldBeAnOrdinaryWordOrNumber() {
    List.of("given7", "given7and8more", "postgres", "100000").forEach(Secrets::remember);
    String text = "postgres refused given7 and given7and8more after 100000 ms";
    assertThat(Secrets.hide(text)).isEqualTo("postgres refused *** and *** after 100000 ms");
    assertThat(Secrets.hideMarked(text)).isEqualTo(text);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          DB_PASS  | marmot                               | marmot, marmots     | ***, marmots
          DB_PASS  | Passphrase                           | Passphrase=k1 Passphrase | ***=*** ***
          RANDOM   | xkqzjvbn                             | not xkqzjvbn        | not ***
          PGPWD    | 84736251                             | pin 84736251        | pin ***
          AWS      | /JalrXUtnFEMI/K7MDENG+bPxRf          | /JalrXUtnFEMI/K7... | ***...
          PHRASE   | correct horse & battery              | correct+horse+%26+battery | ***
          DATABASE | postgres://app:pw-of-app@db/main     | bad pw-of-app       | bad ***
          ACCOUNT  | Name=a;Id=Zm9vYmFyYmF6cXV4MTIz       | Zm9vYmFyYmF6cXV4MTIz | ***
          HOOK     | https://h.example/send/ab12-cd34-ef  | GET /send/ab12-cd34-ef | GET /send/***
          """)
  void aVariablesValueIsHiddenAlsoInPartOrEncoded(
      String name, String value, String text, String shown) {
    Secrets.rememberVariable(name, value);

    assertThat(Secrets.hide(text)).isEqualTo(shown);
  }

  @ParameterizedTest
  @CsvSource({
    "PATH, /usr/local/bin:/usr/bin",
    "DATA, /mnt9/chat-data",
    "LANG, pt_BR.UTF-8",
    "STAGE, Staging",
    "VERSION, 3.12.10",
    "BASE, https://api.example.org/v1",
    "MAX_TOKENS, 128000",
    "npm_lifecycle_script, node --test memory.test.mjs",
    "USE_AUTH, false",
    "PWD, /usr"
  })
  void aVariableThatHoldsASettingStaysReadable(String name, String value) {
    Secrets.rememberVariable(name, value);

    assertThat(Secrets.hide("at " + value)).isEqualTo("at " + value);
  }

  @Test
  void anErrorLosesAKeyThatWeWereNeverGiven() {
    assertThat(Secrets.hideInError("InvalidAuthenticationTokenException 9b1f0c7e5a3d4862b7c0e1f2"))
        .isEqualTo("InvalidAuthenticationTokenException ***");
  }

  @Test
  void noPartIsLeftOfALongerSecretThatHoldsAGivenOne() {
    Secrets.remember("given7word");

    assertThat(Secrets.hide("refused: mygiven7wordkey, twice")).isEqualTo("refused: ***, twice");
  }
}
