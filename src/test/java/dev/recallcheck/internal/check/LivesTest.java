package dev.recallcheck.internal.check;

import static dev.recallcheck.internal.check.Script.chat;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** Where expiry splits a conversation, and when the split tells all. */
class LivesTest {

  @Test
  void aConversationThatEndsASecondBeforeAnyDeadlineIsOneExactLife() {
    assertLives(ttl("[]").advance("5h").append("m1").advance("59m 58s").history(), true, 2);
    assertLives(ttl("[]").advance("5h").append("m1").advance("59m 59s").history(), false, 2);
  }

  @Test
  void aNewLifeBeginsMoreThanASecondAfterTheDeadline() {
    assertLives(ttl("[]").append("m1").advance("1h 1s").history(), false, 2);
    assertLives(ttl("[]").append("m1").advance("1h 1001ms").history().append("m2"), true, 1, 2);
  }

  @Test
  void onlyWhatSurelyRefreshesLengthensALife() {
    assertLives(spread("[write]", script -> script.append("m2")), true, 3);
    assertLives(spread("[write]", script -> script.replace("m2")), true, 3);
    assertLives(spread("[read]", script -> script.history("m1")), true, 3);
    assertLives(spread("[write]", script -> script.history("m1")), true, 2, 1);
  }

  @Test
  void aCallThatMayOrMayNotRefreshPreventsTheSplit() {
    assertThat(lives(spread("[write]", script -> script.append("m2").unknown())).all).isEmpty();
    assertThat(lives(spread("[write]", script -> script.pop("m1"))).all).isEmpty();
    assertThat(lives(spread("[read]", script -> script.last(1, "m1"))).all).isEmpty();
    assertThat(lives(ttl("[]").append("m1").open().advance("2h").history()).all).isEmpty();
  }

  private static Script spread(String refreshOn, UnaryOperator<Script> middle) {
    return middle.apply(ttl(refreshOn).append("m1").advance("40m")).advance("40m").history();
  }

  private static Script ttl(String refreshOn) {
    return chat("ttl: 1h", "refreshOn: " + refreshOn);
  }

  private static Lives lives(Script script) {
    return new Lives(script.contract().expiry(), script.done().calls());
  }

  private static void assertLives(Script script, boolean exact, Integer... calls) {
    Lives lives = lives(script);
    assertThat(lives.all).extracting(List::size).containsExactly(calls);
    assertThat(lives.exact).as("exact").isEqualTo(exact);
  }
}
