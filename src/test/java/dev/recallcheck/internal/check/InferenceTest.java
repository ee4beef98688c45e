package dev.recallcheck.internal.check;

import static dev.recallcheck.internal.memories.conversation.ConversationOperation.APPEND;
import static dev.recallcheck.internal.memories.conversation.ConversationOperation.CLEAR;
import static dev.recallcheck.internal.memories.conversation.ConversationOperation.HISTORY;
import static dev.recallcheck.internal.memories.conversation.ConversationOperation.LAST;
import static dev.recallcheck.internal.memories.conversation.ConversationOperation.POP;
import static dev.recallcheck.internal.memories.conversation.ConversationOperation.REPLACE;
import static dev.recallcheck.internal.memories.conversation.ConversationOperation.REPLACE_IF;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.internal.files.Contracts;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Calls;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Moment;
import dev.recallcheck.internal.scenario.History;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The fast ways to a verdict, against the general one. */
class InferenceTest {
  private static final int EACH = Samples.of(1500);

  @Test
  void inferenceDecidesEveryTraceableHistoryAsTheSearchesDo() {
    Agreement agreement = new Agreement(1, EACH, false);
    assertThat(agreement.disagreements).isEmpty();
    assertThat(agreement.inferredLegal + agreement.inferredIllegal).isEqualTo(EACH);
    assertThat(agreement.inferredLegal).isBetween(EACH * 3 / 10, EACH * 7 / 10);
    assertThat(agreement.undecided).isLessThan(EACH / 100);
  }

  @Test
  void theSearchesAgreeOnPopsReplaceIfsAndRepeatedContents() {
    Agreement agreement = new Agreement(2, EACH, true);
    assertThat(agreement.disagreements).isEmpty();
    assertThat(agreement.legal).isBetween(EACH * 3 / 10, EACH * 7 / 10);
    assertThat(agreement.undecided).isLessThan(EACH / 100);
  }

  @Test
  void takingExpiryOutOfAConversationChangesNoVerdict() {
    Random random = new Random(5);
    List<Contract> contracts =
        Stream.of("[]", "[write]", "[read]", "[write, read]")
            .map(on -> Contracts.parse("memory: conversation\nttl: 1h\nrefreshOn: " + on, "test"))
            .toList();
    int legalWithExpiry = 0;
    for (int i = 0; i < EACH; i++) {
      Contract contract = contracts.get(random.nextInt(contracts.size()));
      List<Call> calls = withClockMoves(random);
      Legality legality = Checker.legality(contract, History.of(calls));
      assertThat(legality).as("%s", calls).isEqualTo(Agreement.general(contract, calls));
      boolean expired = Checker.legality(Calls.chat(), History.of(calls)) == Legality.ILLEGAL;
      legalWithExpiry += expired && legality == Legality.LEGAL ? 1 : 0;
    }
    assertThat(legalWithExpiry).isGreaterThan(EACH / 20);
  }

  /** A store that forgets at random, whenever the clock moves. */
  private static List<Call> withClockMoves(Random random) {
    Simulation store = new Simulation(random);
    store.unknown = 0.2;
    store.settled = 1;
    store.kinds = List.of(APPEND, APPEND, HISTORY, HISTORY, LAST, POP, REPLACE, REPLACE_IF, CLEAR);
    List<Call> calls = new ArrayList<>();
    long clock = 0;
    // In a recorded history the clock also runs during the calls.
    long pace = random.nextInt(2) * 10_000L;
    for (int phase = 0; phase < 4; phase++) {
      int count = 1 + random.nextInt(3);
      for (Call call : random.nextBoolean() ? store.run("s1", count) : store.goOn("s1", count)) {
        long from = call.start().order();
        long to = call.end().order();
        Moment start = new Moment(phase * 1000L + from, clock + from * pace, 0, 0);
        Moment end = new Moment(phase * 1000L + to, clock + to * pace, 0, 0);
        calls.add(call.starting(start).ending(call.outcome(), end));
      }
      clock += (1 + random.nextInt(4)) * 20 * 60_000L;
    }
    return calls;
  }

  @Test
  @Tag("large")
  void fiftyBusyClientsWithClearsAndTimeOutsAreDecided() {
    Simulation store = new Simulation(new Random(3));
    store.clients = 50;
    store.window = 10;
    store.unknown = 0.05;
    store.kinds = List.of(APPEND, APPEND, APPEND, HISTORY, HISTORY, CLEAR);
    assertLegal("window: 10", store.run("s1", 5000));
  }

  @Test
  @Tag("large")
  void twentyBusyClientsWhoRepeatSomeContentsAreDecided() {
    Simulation store = new Simulation(new Random(4));
    store.repeated = 0.05;
    assertLegal("", store.run("s1", 1000));
  }

  private static void assertLegal(String line, List<Call> calls) {
    Contract contract = Contracts.parse("memory: conversation\n" + line, "test");
    assertThat(Checker.legality(contract, History.of(calls))).isEqualTo(Legality.LEGAL);
  }
}
