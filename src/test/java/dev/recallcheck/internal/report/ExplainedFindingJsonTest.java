package dev.recallcheck.internal.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.format.Documents;
import dev.recallcheck.internal.format.FileType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A finding in a shard's result, which may come from anywhere. Here, ' stands for ". */
class ExplainedFindingJsonTest {
  private static final String FINDING =
      """
      {'report':'r.json','replay':'run it','change':['window: 5'],
       'test':{'framework':'PYTEST','setUp':'','arguments':'Layer'},
       'explanation':{'summary':'m1 is missing','clients':[0],'witness':'w','read':'r',
         'allowed':'a','cause':'c','remedy':'y','phases':[{'mode':'ALONE','events':[
           {'type':'CALL','client':0,'text':'append','reply':'','minor':false,'marked':false,
            'states':[{'place':'s1','choices':['m1']}]}]}]},
       'case':%s}
      """;

  private static ExplainedFinding read(String finding) throws IOException {
    String report = Files.readString(Path.of("src/test/resources/formats/v1/report-orderly.json"));
    String json = finding.replace('\'', '"').formatted(report);
    return ExplainedFindingJson.read(Documents.jsonLine(json, "shard", 1, FileType.RESULT));
  }

  @Test
  void everyTextIsMadeVisibleAsItIsRead() throws IOException {
    String hostile = FINDING.replaceAll("(missing|run it|window|Layer|append)", "$1\\\\u001b");
    assertThat(read(hostile).fullText())
        .contains(
            "missing\\u001b", "run it\\u001b", "window\\u001b", "Layer\\u001b", "append\\u001b")
        .doesNotContain("\u001b");
  }

  @Test
  void theLetterCaseAndTheKeysOfALaterVersionChangeNothing() throws IOException {
    String other = FINDING.replace("'minor'", "'later':1,'MINOR'").replace("'CALL'", "'call'");
    assertThat(read(other)).isEqualTo(read(FINDING));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'witness':'w', | ``             | line 3: explanation is not as this version
          'read':'r'     | 'read':null    | line 3: explanation is not as this version
          ['m1']         | [null]         | line 3: explanation is not as this version
          'CALL'         | 'SHOUT'        | line 3: explanation is not as this version
          ['window: 5']  | [null]         | line 1: change is not as this version
          'client':0     | 'client':-70   | line 5: client must be from 0 to 63
          'events':[     | 'events':[],'x':[ | line 4: a phase needs at least one event
          """)
  void aDamagedFindingIsRefusedWithItsLine(String right, String wrong, String cause) {
    assertThatThrownBy(() -> read(FINDING.replace(right, wrong)))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining(cause);
  }
}
