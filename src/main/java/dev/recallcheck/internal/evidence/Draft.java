package dev.recallcheck.internal.evidence;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.generate.Terms;
import dev.recallcheck.internal.model.Memory;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.Token;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A scenario of plain input, step by step, for either kind of memory. */
public final class Draft {
  /** Far more than any real window, and within what a report may hold. */
  static final int MOST_ITEMS = 50_000;

  private final Terms terms;
  private final int attempt;
  private final List<Step> steps = new ArrayList<>();
  private int ids;
  private int tokens;

  Draft(Terms terms, int attempt) {
    this.terms = terms;
    this.attempt = attempt;
  }

  Scenario scenario() {
    return new Scenario(steps);
  }

  int attempt() {
    return attempt;
  }

  /** The choice whose turn it is in this attempt. */
  <T> T inTurn(List<T> choices) {
    return choices.get(attempt % choices.size());
  }

  private boolean conversation() {
    return terms.contract().memory() == Memory.CONVERSATION;
  }

  Caller alice() {
    return caller("alice");
  }

  Caller caller(String user) {
    return new Caller(
        user,
        conversation() || terms.profile().has(Feature.SESSIONS) ? "s1" : null,
        !conversation() && terms.profile().has(Feature.AGENTS) ? "a1" : null);
  }

  String token() {
    return Token.number(++tokens);
  }

  /** Stores one item. A conversation has no use for the id. */
  Operation write(Caller caller, String id, String text, Map<String, @Nullable Object> metadata) {
    return conversation()
        ? new Operation.Append(caller, List.of(new Message("user", text, metadata)))
        : new Operation.Put(caller, new MemoryRecord(id, text, metadata));
  }

  /** Stores a new item. */
  Operation write(Caller caller) {
    String text = token();
    return write(caller, "r" + tokens, text, Map.of());
  }

  /** A read that shows the newest item, whatever the layer offers. */
  Operation read(Caller caller) {
    return conversation()
        ? new Operation.ReadHistory(caller, null)
        : new Operation.Search(caller, new Query(Token.number(tokens), 2));
  }

  /** An operation of this kind that has an effect, or an answer, after one {@link #write}. */
  Operation operation(OperationType kind, Caller caller) {
    String id = "r" + tokens;
    List<Message> held = List.of(Message.of(Token.number(tokens)));
    return switch (kind) {
      case HISTORY, SEARCH -> read(caller);
      case LAST -> new Operation.ReadHistory(caller, 1);
      case PUT -> write(caller);
      case APPEND -> new Operation.Append(caller, twoMessages());
      case REPLACE -> new Operation.Replace(caller, null, twoMessages());
      case REPLACE_IF -> new Operation.Replace(caller, held, twoMessages());
      case CLEAR, POP, LIST, DELETE_ALL -> new Operation.Whole(kind, caller);
      case GET, DELETE -> new Operation.ById(kind, caller, id);
      case UPDATE -> new Operation.Update(caller, id, token(), null);
      case PUT_ALL -> new Operation.PutAll(caller, List.of(record(), record()));
      case SHARE -> new Operation.Put(caller, record(), List.of("bob"));
    };
  }

  private List<Message> twoMessages() {
    return List.of(Message.of(token()), Message.of(token()));
  }

  private MemoryRecord record() {
    String text = token();
    return new MemoryRecord("r" + tokens, text);
  }

  Step.Invoke invoke(int client, Operation operation) {
    return new Step.Invoke(++ids, client, operation);
  }

  Draft add(Step step) {
    steps.add(step);
    return this;
  }

  Draft call(Operation operation) {
    return add(invoke(0, operation));
  }

  Draft advance(Duration by) {
    return by.toMillis() <= 0 ? this : add(new Step.Advance(by));
  }

  /** Two clients' calls at once, under each schedule with few preemptions if there is a gate. */
  Draft race(Operation first, Operation second) {
    Step.Mode mode = terms.gated() ? Step.Mode.EXPLORED : Step.Mode.FREE;
    return add(new Step.Race(mode, List.of(invoke(0, first), invoke(1, second)), List.of()));
  }

  /** Fills a window or a cap, unless that takes too many items, and then writes one more. */
  void pass(int limit) {
    fill(limit < MOST_ITEMS ? limit : 0, "").fill(1, "");
  }

  /**
   * Gives alice so many more items, whose texts begin with the prefix. The first attempt takes few
   * steps; later ones keep to batches that no layer may refuse.
   */
  Draft fill(int count, String prefix) {
    int batch = attempt == 0 ? 1000 : 100;
    for (int left = count; left > 0; left -= batch) {
      String text = prefix + token();
      Operation write = write(alice(), "r" + tokens, text, Map.of());
      if (terms.profile().offers(OperationType.PUT_ALL)) {
        write = new Operation.PutAll(alice(), write.records());
      }
      add(invoke(0, write).withCount(Math.min(left, batch)));
    }
    return this;
  }
}
