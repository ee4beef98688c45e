package dev.recallcheck.internal.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.internal.memories.conversation.ConversationOperation;
import dev.recallcheck.internal.memories.conversation.ConversationRules;
import dev.recallcheck.internal.memories.longterm.FactModel;
import dev.recallcheck.internal.memories.longterm.RecordModel;
import dev.recallcheck.internal.memories.longterm.Records;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Calls;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Operations;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.model.PlaceContent;
import dev.recallcheck.internal.scenario.History;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * The checker against the plain model of each policy, run in every order of the calls. Both must
 * also pass whatever a store that keeps to the policy answers. For a longer run, set {@code
 * -Drecallcheck.test.histories} to the number for each policy.
 */
class PolicyAgreementTest {
  private static final int HISTORIES = Integer.getInteger("recallcheck.test.histories", 1250);
  private static final String ATOMIC = "atomic: [list, search, deleteAll, putAll]";

  enum Policy {
    SYSTEM,
    TURNS,
    BUDGET,
    SUMMARY,
    SESSIONS,
    REPEATED_TEXT,
    ANY_RANKING,
    EXTRACTED
  }

  /** What may follow a call at one instant. */
  private interface Model<S> {
    List<S> next(S state, Call call);
  }

  private final Random random = new Random(1);
  private final Map<String, Contract> contracts = new HashMap<>();

  @ParameterizedTest
  @EnumSource
  void theCheckerAgreesWithThePlainModel(Policy policy) {
    int illegal = 0;
    int spared = 0;
    for (int i = 0; i < HISTORIES; i++) {
      PolicyHistory drawn = draw(policy).run();
      boolean legal = isLegal(drawn);
      // The names of anomalies take far longer, so only some histories are given one.
      History history = History.of(drawn.calls);
      Legality fast = Checker.legality(drawn.contract, history);
      if (fast == Legality.ILLEGAL && i % 10 == 0) {
        assertThat(Checker.check(drawn.contract, history)).isInstanceOf(Verdict.Violation.class);
      }
      boolean mayBeSpared = !legal && hasUnansweredId(drawn);
      if (mayBeSpared && fast == Legality.LEGAL) {
        spared++;
      } else if ((drawn.undisturbed && !legal)
          || fast != (legal ? Legality.LEGAL : Legality.ILLEGAL)) {
        throw new AssertionError(
            "plain: %s, checker: %s, undisturbed: %s%n%s"
                .formatted(legal, fast, drawn.undisturbed, drawn));
      }
      illegal += legal ? 0 : 1;
    }
    assertThat(illegal).isBetween(HISTORIES / 6, HISTORIES * 5 / 6);
    assertThat(spared).isLessThan(HISTORIES / 100);
  }

  /** One of the cases of "The benefit of the doubt" in contracts.md. */
  private static boolean hasUnansweredId(PolicyHistory drawn) {
    return drawn.contract.storeChoosesIds()
        && !drawn.contract.extracts()
        && drawn.calls.stream()
            .anyMatch(call -> !call.ok() && !call.operation().records().isEmpty());
  }

  private PolicyHistory draw(Policy policy) {
    String size = String.valueOf(1 + random.nextInt(4));
    String system = "system: " + oneOf("pinned", "single", "several");
    String extras = oneOf("", "", system) + "\n" + oneOf("", "", "evicts: turns");
    String ids = oneOf("ids: caller", "ids: store");
    return switch (policy) {
      case SYSTEM -> conversations(false, "window: " + size, system);
      case TURNS -> conversations(false, "window: " + size, "evicts: turns", oneOf("", system));
      case BUDGET -> conversations(false, "keeps: " + size, extras);
      case SUMMARY -> conversations(false, "keeps: " + size, "older: summarised", extras);
      case SESSIONS ->
          conversations(
              true,
              oneOf("", "window: 2", "keeps: 2"),
              oneOf("", "atomic: [append, listSessions, clearAll]"));
      case REPEATED_TEXT -> records("repeatedText: ignore", ids, ATOMIC);
      case ANY_RANKING -> records("ranking: any", ATOMIC);
      case EXTRACTED -> records("text: extracted", ids, oneOf("", "", "ranking: any"));
    };
  }

  private PolicyHistory conversations(boolean sessions, String... lines) {
    return new ConversationPolicies(
        random, sessions, contracts.computeIfAbsent(String.join("\n", lines), Calls::chat));
  }

  private PolicyHistory records(String... lines) {
    return new RecordPolicies(
        random, contracts.computeIfAbsent(String.join("\n", lines), Calls::longTerm));
  }

  private String oneOf(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private static boolean isLegal(PolicyHistory drawn) {
    Contract contract = drawn.contract;
    List<Call> calls = drawn.calls;
    if (contract.extracts()) {
      FactModel facts = new FactModel(contract, History.of(calls));
      return calls.stream().allMatch(call -> facts.objection(call) == null)
          && Stream.of(Calls.ALICE, Calls.BOB)
              .flatMap(owner -> facts.marks(owner).stream())
              .allMatch(
                  mark -> someOrder(calls, false, (set, call) -> facts.next(call, mark, set)));
    }
    if (contract.memory() == Operations.LONG_TERM) {
      RecordModel records = new RecordModel(contract, false, call -> 1);
      return calls.stream().allMatch(call -> !call.ok() || records.objection(call) == null)
          && someOrder(
              calls,
              new Records(Map.of()),
              (held, call) ->
                  withEachId(drawn, call)
                      .flatMap(each -> records.next(held, each).stream())
                      .toList());
    }
    return listsOwnSessions(calls) && isLegalConversation(contract, calls);
  }

  /** A store that chooses ids and did not answer may have chosen any. */
  private static Stream<Call> withEachId(PolicyHistory drawn, Call call) {
    if (call.ok() || !drawn.contract.storeChoosesIds() || call.operation().records().isEmpty()) {
      return Stream.of(call);
    }
    Stream<String> shown =
        drawn.calls.stream()
            .flatMap(
                each ->
                    each.answer() instanceof Answer.Ids given
                        ? given.ids().stream()
                        : Stream.concat(
                            each.operation().find(Argument.ID).stream(),
                            each.answer().hits().stream().map(hit -> hit.record().id())));
    List<String> ids = Stream.concat(shown, Stream.of("x", "y")).distinct().toList();
    return ids.stream()
        .flatMap(
            first ->
                ids.stream()
                    .map(
                        second ->
                            List.of(first, second).subList(0, call.operation().records().size())))
        .distinct()
        .map(chosen -> call.ending(new Outcome.Ok(new Answer.Ids(chosen)), call.end()));
  }

  private static boolean listsOwnSessions(List<Call> calls) {
    return calls.stream()
        .allMatch(
            call ->
                !(call.answer() instanceof Answer.Sessions listed)
                    || listed.ids().stream()
                        .allMatch(
                            id ->
                                Collections.frequency(listed.ids(), id) == 1
                                    && calls.stream()
                                        .anyMatch(
                                            other ->
                                                id.equals(other.operation().caller().session())
                                                    && !call.before(other))));
  }

  private static boolean isLegalConversation(Contract contract, List<Call> calls) {
    ConversationRules rules = ConversationRules.of(contract);
    BiFunction<String, Call, Function<PlaceContent, List<PlaceContent>>> on =
        (session, call) ->
            held -> {
              Caller caller = new Caller("alice", session, null);
              if (call.type() == ConversationOperation.CLEAR_ALL) {
                return List.of(PlaceContent.EMPTY);
              }
              if (call.answer() instanceof Answer.Sessions listed
                  && !listed.ids().contains(session)) {
                return rules.next(
                    held, Operations.history(caller, null), new Answer.Messages(List.of()));
              }
              return call.operation().caller().equals(caller)
                  ? rules.next(held, call.operation(), call.ok() ? call.answer() : null)
                  : List.of(held);
            };
    if (!contract.atomic().contains(ConversationOperation.CLEAR_ALL)) {
      return Stream.of("s1", "s2")
          .allMatch(
              session ->
                  someOrder(
                      calls,
                      PlaceContent.EMPTY,
                      (held, call) -> on.apply(session, call).apply(held)));
    }
    return someOrder(
        calls,
        List.of(PlaceContent.EMPTY, PlaceContent.EMPTY),
        (both, call) ->
            on.apply("s1", call).apply(both.get(0)).stream()
                .flatMap(
                    first ->
                        on.apply("s2", call).apply(both.get(1)).stream()
                            .map(second -> List.of(first, second)))
                .toList());
  }

  private static <S> boolean someOrder(List<Call> left, S state, Model<S> model) {
    for (Call call : left) {
      if (left.stream().noneMatch(other -> other.before(call))) {
        List<Call> rest = left.stream().filter(other -> other != call).toList();
        Stream<S> skipped = call.ok() ? Stream.empty() : Stream.of(state);
        if (Stream.concat(model.next(state, call).stream(), skipped)
            .distinct()
            .anyMatch(next -> someOrder(rest, next, model))) {
          return true;
        }
      }
    }
    return left.isEmpty();
  }
}
