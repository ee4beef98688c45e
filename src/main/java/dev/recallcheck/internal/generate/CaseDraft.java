package dev.recallcheck.internal.generate;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.Example;
import dev.recallcheck.internal.model.IdField;
import dev.recallcheck.internal.model.Lifetime;
import dev.recallcheck.internal.model.Memory;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.OperationType.Trait;
import dev.recallcheck.internal.model.Token;
import dev.recallcheck.internal.scenario.ClosingReads;
import dev.recallcheck.internal.scenario.Profile;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A case, step by step, for any kind of memory. Its ids, tokens and step numbers follow from its
 * slot, so that the cases of different slots can share a scenario.
 */
public final class CaseDraft {
  /** The slot of a case that has a scenario to itself, and so the plainest names. */
  public static final int ALONE = 0;

  private static final int NUMBERS_PER_SLOT = 1000;

  public final ScenarioTerms terms;
  private final Memory memory;
  private final int slot;
  private final List<Step> steps = new ArrayList<>();

  /** A guess at what each scope holds, so that an operation can refer to it. */
  private final Map<Caller, List<Message>> held = new HashMap<>();

  private int ids;
  private int tokens;

  public CaseDraft(ScenarioTerms terms, int slot) {
    this.terms = terms;
    this.memory = terms.contract().memory();
    this.slot = slot;
    this.ids = slot * NUMBERS_PER_SLOT;
    this.tokens = slot * NUMBERS_PER_SLOT;
  }

  public Scenario scenario() {
    return new Scenario(steps);
  }

  /** A name that no other slot has, and that begins none of theirs. */
  public String name(String stem) {
    return slot == ALONE ? stem : stem + (100 + slot);
  }

  public Subject alice() {
    Caller caller = memory.caller(terms.profile().features(), name("alice"), name("s"), name("a"));
    return new Subject(caller, name("i"));
  }

  /** Another user, with the same ids otherwise. */
  public Subject bob() {
    return alice().with(IdField.USER, name("bob"));
  }

  /** Another item of alice's, or another session where items have no ids. */
  public Subject sibling() {
    return alice().with(memory.identifiesItems() ? IdField.ITEM : IdField.SESSION, name("t"));
  }

  public String token() {
    return Token.number(++tokens);
  }

  public Example example(Subject subject, Payload payload) {
    List<MemoryRecord> fresh = List.of(item(payload), item(payload));
    return new Example(
        subject.caller(), subject.id(), List.copyOf(held(subject.caller())), fresh, name("bob"));
  }

  private MemoryRecord item(Payload payload) {
    String token = token();
    Map<String, @Nullable Object> metadata =
        payload.metadata() != null ? payload.metadata() : usualMetadata();
    return new MemoryRecord(Token.id(token), payload.text().replace("%s", token), metadata);
  }

  /** One key that each write changes, and one that not all have. Shrinking ends at these names. */
  private Map<String, @Nullable Object> usualMetadata() {
    Map<String, @Nullable Object> metadata = new LinkedHashMap<>();
    boolean strings = terms.profile().has(Feature.STRING_METADATA);
    if (memory.identifiesItems() && (strings || terms.profile().has(Feature.INTEGER_METADATA))) {
      Object value = strings ? "v-" + tokens : (Object) (long) tokens;
      metadata.put("a", value);
      if (tokens % NUMBERS_PER_SLOT % 3 == 1) {
        metadata.put("b", value);
      }
    }
    return metadata;
  }

  /** The usual forms of an operation, and then those at an edge. */
  public List<Operation> allForms(OperationType type, Subject subject, Payload payload) {
    Example example = example(subject, payload);
    List<Operation> edges =
        type.has(Trait.OWN)
            ? type.edges(example)
            : memory.part(Workload.class).edges(terms, type, example);
    return Stream.concat(type.forms(example).stream(), edges.stream()).toList();
  }

  /** The plainest write of the subject's one item. */
  public Operation write(Subject subject, Payload payload) {
    MemoryRecord item = item(payload);
    return memory.write(subject.caller(), subject.id(), item.text(), item.metadata());
  }

  public Operation write(Subject subject) {
    return write(subject, Payload.PLAIN);
  }

  /** The read that shows the most. */
  public Operation overview(Subject subject) {
    return reads(subject).get(0);
  }

  /** A read by each path, the broadest first. */
  private List<Operation> reads(Subject subject) {
    List<Operation> written =
        held(subject.caller()).stream()
            .map(item -> memory.write(subject.caller(), subject.id(), item.content(), Map.of()))
            .toList();
    return ClosingReads.ofScope(subject.caller(), written, terms.contract(), terms.profile());
  }

  public CaseDraft readBack(int client, Subject subject) {
    reads(subject).forEach(read -> call(client, read));
    return this;
  }

  /** Each form of each read. */
  public CaseDraft readInEveryWay(Subject subject) {
    for (OperationType type : terms.profile().operations()) {
      if (!type.writes()) {
        allForms(type, subject, Payload.PLAIN).stream().distinct().forEach(this::call);
      }
    }
    return this;
  }

  /** Gives the subject so many items, in one call if an operation takes them all. */
  public Step.Invoke bulk(Subject subject, int count) {
    return bulk(write(subject), count);
  }

  /** A write that takes the layer past its budget; a few items if none is known to. */
  public Step.Invoke overflow(Subject subject) {
    Profile.Overflow overflow =
        Objects.requireNonNullElse(terms.profile().overflow(), new Profile.Overflow(3, "%s"));
    return bulk(write(subject, new Payload(overflow.text(), null)), overflow.count());
  }

  /** The same with copies of this write's item. */
  public Step.Invoke bulk(Operation write, int count) {
    Optional<OperationType> batched =
        terms.profile().offering(type -> type.takes(Argument.RECORDS));
    Operation all =
        batched
            .map(type -> type.by(write.caller()).with(Argument.RECORDS, write.records()))
            .orElse(write);
    return invoke(0, all).withCount(count);
  }

  /** An invocation that is not yet a step. */
  public Step.Invoke invoke(int client, Operation operation) {
    return new Step.Invoke(++ids, client, operation);
  }

  public CaseDraft call(Operation operation) {
    return call(0, operation);
  }

  public CaseDraft call(int client, Operation operation) {
    return add(invoke(client, operation));
  }

  /** Moves the clock so far that all which has been written is gone. */
  public CaseDraft outliveTheTtl() {
    held.clear();
    return add(
        new Step.Advance(Lifetime.surelyGone(Objects.requireNonNull(terms.contract().expiry()))));
  }

  /** Without a server's gate, the calls run freely unless one is to be held at a model. */
  public CaseDraft race(List<Step.Invoke> invokes, List<Integer> schedule) {
    boolean gated = terms.gated() || invokes.stream().anyMatch(Step.Invoke::split);
    Scenario.race(gated ? Step.Mode.GATED : Step.Mode.FREE, invokes, gated ? schedule : List.of())
        .forEach(this::add);
    return this;
  }

  public CaseDraft add(Step step) {
    steps.add(step);
    step.invokes().forEach(invoke -> invoke.calls().forEach(this::follow));
    return this;
  }

  private void follow(Operation operation) {
    if (operation.type().has(Trait.CLEARS) && operation.type().has(Trait.SPANS_USER)) {
      held.keySet().removeIf(scope -> scope.user().equals(operation.caller().user()));
    }
    List<Message> items = held(operation.caller());
    if (operation.type().has(Trait.CLEARS) || operation.type().takes(Argument.REPLACEMENT)) {
      items.clear();
    }
    items.addAll(operation.messages());
    operation
        .records()
        .forEach(item -> items.add(new Message("user", item.text(), item.metadata())));
    operation
        .find(Argument.METADATA)
        .ifPresent(metadata -> items.add(new Message("user", "", metadata)));
    int limit = terms.contract().limit().orElse(Integer.MAX_VALUE);
    items.subList(0, Math.max(0, items.size() - limit)).clear();
  }

  private List<Message> held(Caller caller) {
    return held.computeIfAbsent(terms.contract().scope(caller), scope -> new ArrayList<>());
  }
}
