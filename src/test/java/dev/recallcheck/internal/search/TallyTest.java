package dev.recallcheck.internal.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.internal.judge.Replay;
import java.util.List;
import org.junit.jupiter.api.Test;

class TallyTest {
  @Test
  void anUndecidedSavedReportIsTheDoubtThatIsShownWhateverComesLater() {
    Tally tally = new Tally(List.of());

    tally.addSaved(new Replay(10, 0, 0, null, null));
    tally.addDoubt("interrupted");

    assertThat(tally.doubt()).hasValue("a saved report could not be decided");
  }
}
