package dev.recallcheck.internal.memories.conversation;

import static dev.recallcheck.internal.memories.conversation.ConversationOperation.APPEND;
import static dev.recallcheck.internal.memories.conversation.ConversationOperation.LAST;
import static dev.recallcheck.internal.memories.conversation.ConversationOperation.REPLACE;
import static dev.recallcheck.internal.memories.conversation.ConversationOperation.REPLACE_IF;

import dev.recallcheck.adapter.Feature;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.ToolCall;
import dev.recallcheck.internal.generate.CaseDraft;
import dev.recallcheck.internal.generate.ScenarioTerms;
import dev.recallcheck.internal.generate.Subject;
import dev.recallcheck.internal.generate.Workload;
import dev.recallcheck.internal.model.Example;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.Values;
import dev.recallcheck.internal.scenario.Profile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The counts, roles and tool calls that only conversations have. */
final class ConversationWorkload implements Workload {
  /**
   * A tool call with one field that is not plain, for each way in which such a field is mangled.
   */
  private static final List<ToolCall> AWKWARD_CALLS =
      List.of(
          new ToolCall("call1", "weather", "{\"b\": 1.50,  \"a\": [], \"n\": 9007199254740993}"),
          new ToolCall("call1", "weather", "{\"city\":\"Z\u00fcrich \\u00e9 \\\"x\\\"\\n\"}"),
          new ToolCall("call1", "weather", "{\"cut\":"),
          new ToolCall("call1", "weather", ""),
          new ToolCall("call1", "Files.read-File_2", "{}"),
          new ToolCall("0", "weather", "{}"),
          new ToolCall("functions.weather:0|A-b_c", "weather", "{}"),
          new ToolCall("call" + "x".repeat(100), "weather", "{}"));

  @Override
  public List<Operation> edges(ScenarioTerms terms, OperationType type, Example example) {
    Operation bare = type.by(example.caller());
    List<Message> held = example.held();
    if (type == LAST) {
      return Stream.of(0, 2, held.size(), held.size() + 1, 100)
          .map(count -> ConversationOperation.last(example.caller(), count))
          .toList();
    }
    if (type == REPLACE_IF) {
      Operation swap = type.example(example);
      List<Operation> edges = new ArrayList<>(List.of(swap.withMessages(List.of())));
      nearMisses(example)
          .forEach(other -> edges.add(swap.with(ConversationArguments.EXPECTED, other)));
      return edges;
    }
    List<List<Message>> lists =
        type == APPEND || type == REPLACE ? lists(terms.profile(), example) : new ArrayList<>();
    if (type == REPLACE) {
      // The newer half stays, as it does when a conversation is compacted.
      lists.add(held.stream().skip(held.size() / 2).dropWhile(Values::isToolResult).toList());
      lists.add(List.of());
    }
    return lists.stream().map(bare::withMessages).toList();
  }

  /** Lists that a careless comparison takes for the one that is held. */
  private static List<List<Message>> nearMisses(Example example) {
    List<Message> held = example.held();
    Message other = example.newMessages().get(0);
    if (held.isEmpty()) {
      return List.of(List.of(other));
    }
    List<Message> changed = new ArrayList<>(held);
    changed.set(0, held.get(0).withContent(other.content()));
    return List.of(
        List.of(), changed, held.subList(0, held.size() - 1), held.subList(1, held.size()));
  }

  private static List<List<Message>> lists(Profile profile, Example example) {
    Message first = example.newMessages().get(0);
    Message second = example.newMessages().get(1);
    List<List<Message>> lists = new ArrayList<>(List.of(List.of(first)));
    if (profile.has(Feature.ROLES)) {
      lists.add(List.of(first, as("assistant", second)));
      lists.add(List.of(as("assistant", first), as("assistant", second)));
      lists.add(List.of(as("system", first), second));
      lists.add(List.of(as("system", first), as("system", second)));
    }
    if (profile.has(Feature.TOOL_CALLS)) {
      ToolCall call = new ToolCall("call" + example.newRecord().id(), "weather", "{}");
      lists.add(
          List.of(
              new Message("assistant", first.content(), first.metadata(), List.of(call), null),
              new Message("tool", second.content(), second.metadata(), List.of(), call.id())));
    }
    return lists;
  }

  private static Message as(String role, Message message) {
    return new Message(role, message.content(), message.metadata());
  }

  @Override
  public List<Consumer<CaseDraft>> cases(ScenarioTerms terms) {
    List<Consumer<CaseDraft>> cases = new ArrayList<>();

    if (terms.profile().has(Feature.ROLES)) {
      cases.add(
          draft ->
              pushOut(
                  draft,
                  List.of(
                      new Message("system", draft.token()),
                      new Message("assistant", draft.token()))));
      cases.add(
          draft ->
              append(
                  draft,
                  Stream.of("user", "assistant", "system")
                      .map(role -> new Message(role, "ok"))
                      .toList()));
    }
    cases.addAll(PolicyCases.of(terms));
    if (terms.profile().has(Feature.TOOL_CALLS)) {
      ToolCall one = new ToolCall("call1", "weather", "{}");
      ToolCall two = new ToolCall("call2", "weather", "{}");
      for (List<ToolCall> calls : List.of(List.of(one), List.of(one, two))) {
        cases.add(draft -> pushOut(draft, toolUse(draft::token, calls)));
        // An agent stores a tool call, runs the tool, and only then stores the result.
        cases.add(
            draft ->
                toolUse(draft::token, calls).forEach(message -> append(draft, List.of(message))));
        cases.add(draft -> rounds(draft, draft::token, calls, calls));
        cases.add(
            draft -> rounds(draft, () -> "", calls, List.of(new ToolCall("call3", "time", "{}"))));
      }
      cases.add(draft -> rounds(draft, () -> "{\"a\": 1.0}", List.of(one), List.of(two)));
      AWKWARD_CALLS.forEach(
          call -> cases.add(draft -> rounds(draft, draft::token, List.of(call), List.of(two))));
    }
    return cases;
  }

  private static void rounds(
      CaseDraft draft, Supplier<String> texts, List<ToolCall> first, List<ToolCall> second) {
    append(draft, toolUse(texts, first));
    append(draft, toolUse(texts, second));
  }

  /** The results come in the opposite order, as they may when tools run at once. */
  private static List<Message> toolUse(Supplier<String> texts, List<ToolCall> calls) {
    List<Message> messages =
        new ArrayList<>(List.of(new Message("assistant", texts.get(), Map.of(), calls, null)));
    calls.forEach(
        call -> messages.add(1, new Message("tool", texts.get(), Map.of(), List.of(), call.id())));
    return messages;
  }

  /** Lets the edge of the window, and that of a read with a count, pass each of these messages. */
  private static void pushOut(CaseDraft draft, List<Message> messages) {
    Subject alice = draft.alice();
    append(draft, messages);
    for (int count = 1; count <= messages.size() && draft.terms.profile().offers(LAST); count++) {
      draft.call(ConversationOperation.last(alice.caller(), count));
    }
    int room = draft.terms.contract().fillableLimit().orElse(0) - messages.size();
    if (draft.terms.contract().forgets()) {
      draft.add(draft.overflow(alice)).call(draft.overview(alice));
    } else if (room > 0) {
      draft.add(draft.bulk(alice, room));
    }
    messages.forEach(message -> draft.call(draft.write(alice)).call(draft.overview(alice)));
  }

  static void append(CaseDraft draft, List<Message> messages) {
    draft.call(APPEND.by(draft.alice().caller()).withMessages(messages));
  }
}
