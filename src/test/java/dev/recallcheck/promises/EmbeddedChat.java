package dev.recallcheck.promises;

import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.model.Values;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Conversations in a map, with every operation and feature, that follow the given rules. */
class EmbeddedChat implements ConversationMemory {
  private final Context context;
  private final Rules rules;
  private final Map<List<String>, Conversation> store;

  static final class Conversation {
    final List<Message> messages = new ArrayList<>();
    long deadline;
  }

  EmbeddedChat(Context context, Rules rules, Map<List<String>, Conversation> store) {
    this.context = context;
    this.rules = rules;
    this.store = store;
  }

  static Adapter.Factory<ConversationMemory> following(String rules) {
    Map<List<String>, Conversation> store = new HashMap<>();
    return context -> new EmbeddedChat(context, Rules.of(rules), store);
  }

  @Override
  public Set<Feature> features() {
    return EnumSet.complementOf(
        EnumSet.of(Feature.FILTERS, Feature.MIN_SCORE, Feature.SESSIONS, Feature.AGENTS));
  }

  private List<Message> use(String user, String session, String access) {
    Conversation held =
        store.computeIfAbsent(List.of(context.namespace(), user, session), k -> new Conversation());
    if (held.deadline <= rules.now(context)) {
      held.messages.clear();
    }
    if (held.messages.isEmpty() || rules.is("refreshOn", access)) {
      held.deadline = rules.deadline(context);
    }
    return held.messages;
  }

  @Override
  public synchronized void append(String user, String session, List<Message> messages) {
    if (rules.is("refuses", "features") && !messages.stream().allMatch(Values::isBare)) {
      throw new IllegalArgumentException("no");
    }
    List<Message> held = use(user, session, "write");
    for (Message message : messages) {
      boolean apart = message.toolCallId() != null && messages.get(0).toolCalls().isEmpty();
      if (!(apart && rules.is("drops", "late-results"))) {
        held.add(kept(message));
      }
    }
    int over = held.size() - rules.count("window");
    while (over > 0 && held.get(over).toolCallId() != null) {
      over--;
    }
    held.subList(0, Math.max(0, over)).clear();
  }

  private Message kept(Message message) {
    boolean plain = rules.ignores(Feature.ROLES) && message.toolCallId() == null;
    return new Message(
        plain && message.toolCalls().isEmpty() ? "user" : message.role(),
        message.content(),
        rules.kept(message.metadata()),
        rules.ignores(Feature.TOOL_CALLS) ? List.of() : message.toolCalls(),
        message.toolCallId());
  }

  @Override
  public synchronized List<Message> history(String user, String session) {
    return List.copyOf(use(user, session, "read"));
  }

  @Override
  public synchronized List<Message> history(String user, String session, int last) {
    List<Message> all = history(user, session);
    return all.subList(Math.max(0, all.size() - last), all.size());
  }

  @Override
  public synchronized void clear(String user, String session) {
    use(user, session, "write").clear();
  }

  @Override
  public synchronized void replace(String user, String session, List<Message> messages) {
    if (rules.is("refuses", "features") && !messages.stream().allMatch(Values::isBare)) {
      throw new IllegalArgumentException("no");
    }
    clear(user, session);
    append(user, session, messages);
  }

  @Override
  public synchronized boolean replaceIf(
      String user, String session, List<Message> expected, List<Message> messages) {
    boolean same = use(user, session, "none").equals(expected.stream().map(this::kept).toList());
    if (same) {
      replace(user, session, messages);
    }
    return same;
  }

  @Override
  public synchronized Optional<Message> pop(String user, String session) {
    List<Message> held = use(user, session, "none");
    return held.isEmpty() ? Optional.empty() : Optional.of(held.remove(held.size() - 1));
  }
}
