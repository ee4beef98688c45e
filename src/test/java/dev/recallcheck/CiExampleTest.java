package dev.recallcheck;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CiExampleTest {
  @ParameterizedTest
  @CsvSource({
    "0, true",
    "1, true",
    "3, true",
    "2, false",
    "127, false",
    "137, false",
    "143, false"
  })
  void aPodSucceedsOnlyIfItsCheckCameToAResult(int exit, boolean succeeds) throws Exception {
    String job = Manual.find("docs/ci.md", "(?s)(apiVersion: batch.*?)```").get(0);
    String script =
        new YAMLMapper().readTree(job).at("/spec/template/spec/containers/0/args/0").asText();

    Commands.Ran ran =
        Commands.run(
            new ProcessBuilder("sh", "-c", "recallcheck() { return " + exit + "; }; " + script));

    assertThat(ran.exit() == 0).as(ran.err()).isEqualTo(succeeds);
  }
}
