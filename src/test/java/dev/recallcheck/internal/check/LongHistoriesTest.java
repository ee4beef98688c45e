package dev.recallcheck.internal.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.internal.check.LongHistories.Store;
import dev.recallcheck.internal.memories.longterm.RecordOperation;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Calls;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Moment;
import dev.recallcheck.internal.model.Operations;
import dev.recallcheck.internal.scenario.History;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * One user's long history is decided in steps that grow with its calls, and so is one wrong answer
 * in it.
 */
@Tag("large")
class LongHistoriesTest {
  private static final int SHORT = 2000;
  private static final int TIMES = 8;

  @ParameterizedTest
  @CsvSource({"LINEARIZABLE, 0", "LINEARIZABLE, 50", "READ_YOUR_WRITES, 0", "EVENTUAL, 50"})
  void ofRecords(Store store, int ids) {
    assertDecidedInProportion(Calls.longTerm(store.contract), count -> store.records(count, ids));
  }

  @Test
  void ofRecordsThatOnlyExpire() {
    IntFunction<List<Call>> everySecond =
        count -> {
          List<Call> calls = new ArrayList<>();
          for (int n = 0; n < count / 2; n++) {
            Call put = Calls.done(Operations.put(Calls.ALICE, Calls.numbered(n)));
            MemoryRecord[] live =
                IntStream.rangeClosed(Math.max(0, n - 9), n)
                    .mapToObj(Calls::numbered)
                    .toArray(MemoryRecord[]::new);
            Call list = Calls.call(RecordOperation.LIST.by(Calls.ALICE), Calls.hits(live));
            calls.add(put.starting(Calls.at(n * 1000L)).ending(put.outcome(), Calls.at(n * 1000L)));
            calls.add(
                list.starting(Calls.at(n * 1000L + 1))
                    .ending(list.outcome(), Calls.at(n * 1000L + 1)));
          }
          return calls;
        };
    assertDecidedInProportion(Calls.longTerm("ttl: 10s", "refreshOn: [write]"), everySecond);
  }

  @ParameterizedTest
  @EnumSource
  void ofAConversation(Store store) {
    assertDecidedInProportion(Calls.chat(store.contract, "window: 20"), store::conversation);
  }

  @ParameterizedTest
  @EnumSource
  void ofAConversationThatOnlyTheGeneralSearchKnows(Store store) {
    IntFunction<List<Call>> answered =
        count -> {
          Simulation simulation = store.set(new Simulation(new Random(1)));
          simulation.window = 20;
          simulation.unknown = 0;
          return simulation.run("s1", count);
        };
    assertDecidedInProportion(Calls.chat(store.contract, "window: 20", "system: pinned"), answered);
  }

  private static void assertDecidedInProportion(Contract contract, IntFunction<List<Call>> calls) {
    long few = steps(contract, calls.apply(SHORT), Legality.LEGAL);
    List<Call> many = calls.apply(SHORT * TIMES);
    assertThat(steps(contract, many, Legality.LEGAL)).isLessThanOrEqualTo(few * TIMES * 3 / 2);

    // An early read is made again at the end, by a client who has written since.
    List<Call> wrong = new ArrayList<>(many);
    Call early =
        many.stream()
            .skip(100)
            .filter(call -> call.answer().texts().size() > 5)
            .findFirst()
            .orElseThrow();
    long last = many.stream().mapToLong(call -> call.start().order()).max().orElseThrow();
    wrong.add(early.starting(Calls.at(last + 500)).ending(early.outcome(), Calls.at(last + 501)));
    steps(contract, wrong, Legality.ILLEGAL);
  }

  private static long steps(Contract contract, List<Call> calls, Legality due) {
    History history =
        new History(calls, List.of(), false, true)
            .map(
                call ->
                    call.starting(timed(call.start())).ending(call.outcome(), timed(call.end())));
    Budget budget = Budget.full();
    assertThat(Checker.decide(contract, history, budget).legality()).isEqualTo(due);
    return budget.spent();
  }

  private static Moment timed(Moment moment) {
    long millis = Math.min(moment.order(), Integer.MAX_VALUE);
    return new Moment(moment.order(), millis, 0, millis);
  }
}
