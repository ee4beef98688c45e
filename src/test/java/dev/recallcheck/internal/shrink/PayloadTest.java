package dev.recallcheck.internal.shrink;

import static dev.recallcheck.internal.shrink.Cases.ALICE;
import static dev.recallcheck.internal.shrink.Cases.TOOL_CALL;
import static dev.recallcheck.internal.shrink.Cases.TOOL_RESULT;
import static dev.recallcheck.internal.shrink.Cases.append;
import static dev.recallcheck.internal.shrink.Cases.message;
import static dev.recallcheck.internal.shrink.Cases.scenario;
import static dev.recallcheck.internal.shrink.Cases.search;
import static dev.recallcheck.internal.shrink.Cases.tagged;
import static dev.recallcheck.internal.shrink.Cases.written;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step.Invoke;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** How texts, roles and metadata become plain. */
class PayloadTest {
  /** The maps that are tried in the place of this one. */
  private static Stream<Map<String, Object>> insteadOf(
      Map<String, Object> map, Object... plainest) {
    return Payload.values(scenario(tagged(1, map)), List.of(plainest))
        .map(each -> each.operations().get(0).messages().get(0).metadata())
        .filter(other -> !other.equals(map) && !other.isEmpty());
  }

  @Test
  void allValuesBecomePlainAtOnceThenEachSortThenEachValue() {
    Map<String, Object> tag = Map.of("a", true);
    Invoke rich = append(1, new Message("system", "m1 x", tag));
    Invoke wordy = append(2, ALICE, "m2 y");

    assertThat(Payload.values(scenario(rich, wordy), List.of()).distinct())
        .containsExactly(
            scenario(append(1), append(2)),
            scenario(append(1, new Message("system", "m1 x", Map.of())), wordy),
            scenario(append(1, new Message("system", "m1", tag)), append(2)),
            scenario(append(1, new Message("user", "m1 x", tag)), wordy),
            scenario(rich, wordy),
            scenario(append(1, new Message("system", "m1", tag)), wordy),
            scenario(rich, append(2)));
  }

  @Test
  void eachMapGoesAloneWhileTheOthersStay() {
    Invoke first = tagged(1, Map.of("a", true, "b", true));
    Invoke second = tagged(2, Map.of("a", false, "b", false));

    assertThat(Payload.values(scenario(first, second), List.of()))
        .contains(scenario(append(1), second), scenario(first, append(2)))
        .contains(scenario(tagged(1, Map.of("b", true)), second));
  }

  @Test
  void aValueBecomesThePlainestOfItsOwnType() {
    assertThat(insteadOf(Map.of("a", 17L))).containsExactly(Map.of("a", 1L));
    assertThat(insteadOf(Map.of("a", 3.25))).containsExactly(Map.of("a", 0.5));
    assertThat(insteadOf(Map.of("a", "long"))).containsExactly(Map.of("a", "a"));
    assertThat(insteadOf(Map.of("a", List.of(7L, 8L)))).containsExactly(Map.of("a", List.of(7L)));
    assertThat(insteadOf(Map.of("a", Map.of("x", "y"))))
        .containsExactly(Map.of("a", Map.of("a", 1L)));
    assertThat(insteadOf(Map.of("a", List.of()))).isEmpty();
  }

  @Test
  void aValueBecomesThePlainestThatTheLayerTakesAndAKeyBecomesA() {
    assertThat(insteadOf(Map.of("pinned", true), "a"))
        .containsExactly(Map.of("pinned", "a"), Map.of("a", true));
  }

  @Test
  void onlyAChosenTextWithoutATokenGetsOneAndEachItsOwn() {
    Scenario start =
        scenario(append(1), append(2, ALICE, " "), append(3, ALICE, " "), append(4, ALICE, "hi"));

    assertThat(written(Payload.tokened(start, text -> !text.equals("hi"))))
        .containsExactly("m1", "m2001", "m2002", "hi");
  }

  @Test
  void aQueryKeepsItsText() {
    Scenario start = scenario(search(1, new Query("m1 tea", 3)), search(2, new Query("tea", 3)));

    assertThat(Payload.values(start, List.of())).containsOnly(start);
  }

  @Test
  void rolesAndToolsGoApartFromEachOther() {
    Message system = new Message("system", "m1", Map.of());
    Scenario start = scenario(append(1, system, TOOL_CALL, TOOL_RESULT));

    assertThat(Payload.withoutRoles(start))
        .isEqualTo(scenario(append(1, message(1), TOOL_CALL, TOOL_RESULT)));
    assertThat(Payload.withoutTools(start))
        .isEqualTo(scenario(append(1, system, message(8), message(9))));
  }

  @Test
  void aTextWithoutATokenIsTriedWithOne() {
    assertThat(Payload.values(scenario(append(1, ALICE, "hi")), List.of()))
        .contains(scenario(append(1, message(2001))));
  }
}
