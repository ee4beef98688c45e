package dev.recallcheck.internal.memories.conversation;

import static dev.recallcheck.internal.memories.conversation.ConversationModel.newest;
import static dev.recallcheck.internal.memories.conversation.ConversationModel.withoutLeadingToolResults;

import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.PlaceContent;
import dev.recallcheck.internal.model.Token;
import dev.recallcheck.internal.model.Values;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The reference model of a conversation under {@code keeps}. It follows "Budgets and summaries" in
 * docs/policies.md.
 *
 * <p>Nobody knows where the layer has cut, so the state is all that was written, and how much of it
 * may be gone. An answer is right if some cut within that gives it.
 */
final class BudgetModel implements ConversationRules {
  private final Contract contract;
  private final Values values;
  private final boolean summarised;

  /** An answer, parted into the messages that were written and the others. */
  private record Shown(List<Message> written, List<Message> summaries) {}

  BudgetModel(Contract contract) {
    this.contract = contract;
    this.values = new Values(contract.fields());
    this.summarised = contract.rewords();
  }

  @Override
  public List<PlaceContent> next(
      PlaceContent content, Operation operation, @Nullable Answer answer) {
    Budgeted held = Budgeted.from(content);
    Stream<Budgeted> next =
        switch ((ConversationOperation) operation.type()) {
          case HISTORY ->
              Stream.of(held).filter(any -> answer == null || shows(held, answer.messages()));
          case LAST ->
              Stream.of(held)
                  .filter(
                      any ->
                          answer == null
                              || showsLast(
                                  held,
                                  operation.get(ConversationArguments.LAST),
                                  answer.messages()));
          case APPEND -> append(held, operation.messages());
          case CLEAR -> Stream.of(Budgeted.NONE);
          case POP -> pop(held, answer);
          case REPLACE -> append(Budgeted.NONE, operation.messages());
          case REPLACE_IF -> replaceIf(held, operation, answer);
          case LIST_SESSIONS, CLEAR_ALL ->
              throw new IllegalStateException("not on one conversation");
        };
    return next.distinct().map(Budgeted::content).toList();
  }

  /**
   * The newest messages without a gap, and under {@code summarised} each older token in a summary.
   */
  private boolean shows(Budgeted held, List<Message> answer) {
    Shown shown = parted(held, answer);
    Set<String> told = Budgeted.tokensIn(answer);
    return mayHold(held, shown.summaries)
        && (!summarised
            || held.messages().stream()
                .map(Message::content)
                .filter(Token::isIn)
                .map(Token::of)
                .allMatch(told::contains))
        && someCut(
            held,
            shown.written.size(),
            (eviction, cut) ->
                !eviction.partsToolUse(cut) && eviction.kept(cut).equals(shown.written));
  }

  /** A summary may count toward the number, or come on top, or be left out. */
  private boolean showsLast(Budgeted held, int count, List<Message> answer) {
    Shown shown = parted(held, answer);
    Predicate<List<Message>> ends =
        kept ->
            List.of(newest(kept, count), withoutLeadingToolResults(newest(kept, count)))
                .contains(shown.written);
    return mayHold(held, shown.summaries)
        && someCut(
            held,
            count,
            (eviction, cut) ->
                ends.test(eviction.kept(cut))
                    || (!shown.summaries.isEmpty()
                        && ends.test(held.messages().subList(cut, held.size()))));
  }

  private Stream<Budgeted> append(Budgeted held, List<Message> added) {
    return SystemRule.of(contract).appended(held.messages(), values.messages(added)).stream()
        .map(all -> new Budgeted(all, doubtful(held, all), held.loose()));
  }

  /**
   * What may have gone before, or else all but the newest {@code keeps}. Pinned messages count
   * toward those, but never crowd out the very newest.
   */
  private int doubtful(Budgeted before, List<Message> all) {
    int keeps = contract.get(ConversationKeys.KEEPS);
    int doubtful = sameCut(before, all);
    for (Eviction eviction : Eviction.of(contract, all, before.loose().isEmpty())) {
      doubtful =
          Math.max(
              doubtful,
              eviction.furthest(Math.min(eviction.toFit(keeps), Math.max(0, all.size() - 1))));
    }
    return doubtful;
  }

  /** An append may have removed or moved system messages, so the cut is found by the others. */
  private int sameCut(Budgeted before, List<Message> all) {
    if (all.stream().limit(before.size()).toList().equals(before.messages())) {
      return before.doubtful();
    }
    long left =
        before.messages().stream()
            .limit(before.doubtful())
            .filter(each -> !SystemRule.isSystem(each))
            .count();
    int cut = 0;
    for (; left > 0; cut++) {
      left -= SystemRule.isSystem(all.get(cut)) ? 0 : 1;
    }
    return cut;
  }

  private Stream<Budgeted> pop(Budgeted held, @Nullable Answer answer) {
    List<Budgeted> next = new ArrayList<>();
    if (held.size() > 0) {
      popFrom(held.messages(), answer)
          .map(rest -> new Budgeted(rest, Math.min(held.doubtful(), rest.size()), held.loose()))
          .ifPresent(next::add);
    }
    if (held.doubtful() == held.size()) {
      // Earlier pops may have taken all that the layer kept, but for pinned messages and summaries.
      Set<String> loose = summarised ? held.tokens() : Set.of();
      for (Eviction eviction : Eviction.of(contract, held.messages(), held.loose().isEmpty())) {
        List<Message> kept = eviction.kept(held.size());
        popFrom(kept, answer).ifPresent(rest -> next.add(new Budgeted(rest, 0, loose)));
        if (summarised && (answer == null || isSummary(held, answer.messages()))) {
          next.add(new Budgeted(kept, 0, loose));
        }
      }
    }
    return next.stream();
  }

  private static Optional<List<Message>> popFrom(List<Message> kept, @Nullable Answer answer) {
    return answer == null || answer.messages().equals(newest(kept, 1))
        ? Optional.of(kept.subList(0, Math.max(0, kept.size() - 1)))
        : Optional.empty();
  }

  private boolean isSummary(Budgeted held, List<Message> answer) {
    return !parted(held, answer).summaries.isEmpty() && mayHold(held, answer);
  }

  /**
   * It may succeed if a read could show what it expects, and fail if one could show anything else.
   */
  private Stream<Budgeted> replaceIf(Budgeted held, Operation swap, @Nullable Answer answer) {
    boolean maySucceed = shows(held, values.messages(swap.get(ConversationArguments.EXPECTED)));
    boolean mayFail = !maySucceed || summarised || held.doubtful() > 0;
    return Stream.concat(
        maySucceed && !new Answer.Flag(false).equals(answer)
            ? append(Budgeted.NONE, swap.messages())
            : Stream.empty(),
        mayFail && !new Answer.Flag(true).equals(answer) ? Stream.of(held) : Stream.empty());
  }

  private Shown parted(Budgeted held, List<Message> answer) {
    Set<Message> written = summarised ? new HashSet<>(held.messages()) : Set.of();
    Map<Boolean, List<Message>> parts =
        answer.stream()
            .collect(Collectors.partitioningBy(each -> summarised && !written.contains(each)));
    return new Shown(parts.getOrDefault(false, List.of()), parts.getOrDefault(true, List.of()));
  }

  /** Nothing that was removed, and nothing of another conversation, is in a summary. */
  private static boolean mayHold(Budgeted held, List<Message> summaries) {
    return summaries.isEmpty() || held.tokens().containsAll(Budgeted.tokensIn(summaries));
  }

  /** Cuts that leave more than the newest {@code length} need not be told apart. */
  private boolean someCut(Budgeted held, int length, BiPredicate<Eviction, Integer> fits) {
    int first = Math.max(0, Math.min(held.doubtful(), held.size() - length));
    return Eviction.of(contract, held.messages(), held.loose().isEmpty()).stream()
        .anyMatch(
            eviction ->
                IntStream.rangeClosed(first, held.doubtful())
                    .anyMatch(cut -> fits.test(eviction, cut)));
  }
}
