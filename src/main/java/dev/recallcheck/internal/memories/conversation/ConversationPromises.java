package dev.recallcheck.internal.memories.conversation;

import static dev.recallcheck.internal.memories.conversation.ConversationOperation.APPEND;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.ToolCall;
import dev.recallcheck.internal.evidence.Promise;
import dev.recallcheck.internal.evidence.Promises;
import dev.recallcheck.internal.evidence.ScenarioDraft;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.generate.ScenarioTerms;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The promises that only conversation memory makes. */
final class ConversationPromises implements Promises.Source {
  private static final List<String> ROLES = List.of("assistant", "system");

  @Override
  public List<Promise> of(ScenarioTerms terms) {
    List<Promise> all = new ArrayList<>();
    all.add(
        new Promise(
            "sessions",
            run -> Promises.keptApart(run, (a, b) -> a.user().equals(b.user()) && !a.equals(b)),
            draft -> draft.writeAndReadAs(new Caller("alice", "s2", null))));
    Optional<Integer> window = terms.contract().limit();
    if (window.isPresent()) {
      all.add(Promise.ofLimit(terms.contract()));
    }
    all.addAll(policies(terms));
    if (terms.profile().has(Feature.ROLES)) {
      all.add(
          carried(
              Feature.ROLES,
              message -> ROLES.contains(message.role()) && message.toolCalls().isEmpty(),
              draft ->
                  List.of(
                      Message.of(draft.token()), new Message(draft.inTurn(ROLES), draft.token()))));
    }
    if (terms.profile().has(Feature.TOOL_CALLS)) {
      // A call and its result do not fit a window of one, and so may both go.
      all.add(
          carried(Feature.TOOL_CALLS, Values::isToolResult, ConversationPromises::toolUse)
              .optionalIf(window.equals(Optional.of(1)) || terms.contract().forgets()));
    }
    return all;
  }

  /** A layer that is never seen to use a freedom has not broken its contract. */
  private static List<Promise> policies(ScenarioTerms terms) {
    Contract contract = terms.contract();
    List<Promise> all = new ArrayList<>();
    Consumer<ScenarioDraft> overflow = ScenarioDraft::overflow;
    if (contract.forgets()) {
      Contract unbounded =
          contract
              .with(ConversationKeys.OLDER, null)
              .with(ConversationKeys.EVICTS, null)
              .with(ConversationKeys.KEEPS, null);
      all.add(
          new Promise(ConversationKeys.KEEPS.name(), run -> run.rulesOut(unbounded), overflow)
              .optionalIf(terms.profile().overflow() == null));
    }
    if (contract.rewords()) {
      all.add(
          Promise.ofPolicy(contract, ConversationKeys.OLDER, overflow)
              .optionalIf(terms.profile().overflow() == null));
    }
    if (contract.find(ConversationKeys.EVICTS).isPresent()) {
      all.add(
          Promise.ofPolicy(
                  contract,
                  ConversationKeys.EVICTS,
                  draft -> pushOut(draft, terms, "user", "assistant"))
              .optional());
    }
    if (contract.find(ConversationKeys.SYSTEM).isPresent()) {
      boolean evicts = contract.fillableLimit().isPresent() || terms.profile().overflow() != null;
      all.add(
          Promise.ofPolicy(
                  contract, ConversationKeys.SYSTEM, draft -> pushOut(draft, terms, "system"))
              .refusable(operation -> operation.messages().stream().anyMatch(SystemRule::isSystem))
              .optionalIf(!evicts || !terms.profile().has(Feature.ROLES)));
    }
    return all;
  }

  /**
   * Writes messages in these roles, and then so many that the first is past the window or the
   * budget.
   */
  private static void pushOut(ScenarioDraft draft, ScenarioTerms terms, String... roles) {
    if (terms.profile().has(Feature.ROLES)) {
      draft.call(
          APPEND
              .by(draft.alice())
              .withMessages(
                  Stream.of(roles).map(role -> new Message(role, draft.token())).toList()));
    }
    terms
        .contract()
        .limit()
        .ifPresentOrElse(
            window ->
                draft.fill(Math.min(window, Contract.LARGEST_FILLABLE) + 1 - roles.length, ""),
            draft::overflow);
  }

  private static Promise carried(
      Feature feature, Predicate<Message> has, Function<ScenarioDraft, List<Message>> messages) {
    return new Promise(
            Words.of(feature),
            run -> run.kept(seen -> has.test(seen.item())),
            draft -> draft.call(APPEND.by(draft.alice()).withMessages(messages.apply(draft))))
        .refusable(operation -> operation.messages().stream().anyMatch(has));
  }

  private static List<Message> toolUse(ScenarioDraft draft) {
    ToolCall call = new ToolCall("call1", "weather", "{}");
    return List.of(
        Message.of(draft.token()),
        new Message("assistant", draft.token(), Map.of(), List.of(call), null),
        new Message("tool", draft.token(), Map.of(), List.of(), call.id()));
  }
}
