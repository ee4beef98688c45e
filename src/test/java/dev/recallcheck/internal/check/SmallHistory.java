package dev.recallcheck.internal.check;

import static dev.recallcheck.internal.check.PlainModel.with;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.internal.files.Contracts;
import dev.recallcheck.internal.memories.conversation.HeldMessages;
import dev.recallcheck.internal.memories.longterm.RecordOperation;
import dev.recallcheck.internal.memories.longterm.StoredRecord;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.AnswerForm;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Memory;
import dev.recallcheck.internal.model.Moment;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.OperationType.Trait;
import dev.recallcheck.internal.model.Operations;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.model.Place;
import dev.recallcheck.internal.model.UsualForm;
import dev.recallcheck.internal.model.Values;
import dev.recallcheck.internal.model.WordEmbedder;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.History;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * A random contract, and a history of a few calls. The store behind it is careless: it lags,
 * forgets and refuses more or less as the contract lets it, and now and then gives a wrong answer.
 */
final class SmallHistory {
  /** What a contract or a history can have beyond linearizable calls that return or are cut off. */
  enum Aspect {
    READ_YOUR_WRITES,
    EVENTUAL,
    DURABILITY,
    EXPIRY,
    NOT_ATOMIC,
    REJECTIONS,
    CONFLICTS,
    REPEATED_TEXTS,
    NEW_OPERATION,
    TOOL_RESULTS,
    SHARING,
    STORE_IDS,
    APPROXIMATE
  }

  static final List<String> IDS = List.of("a", "b");
  static final String QUERY = "query";

  /**
   * From one phase to the next. No sum of these is near the ttl of 1 h, or the deadline of 15 s.
   */
  private static final long CLOCK_MOVE = 40 * 60_000;

  private static final long PAUSE = 10_000;

  final Contract contract;
  final History history;
  final List<Place> keys = new ArrayList<>();

  private final Random random;
  private final Set<Aspect> aspects;
  private final boolean records;
  private final List<String> promised;
  private final PlainModel model;
  private final List<Map<Object, Object>> states = new ArrayList<>(List.of(Map.of()));
  private final List<Call> calls = new ArrayList<>();
  private final RandomOperations operations;

  SmallHistory(Random random, Memory memory, Set<Aspect> aspects) {
    this.random = random;
    this.aspects = aspects;
    this.records = memory == Operations.LONG_TERM;
    this.promised = promises();
    this.contract =
        Contracts.parse("memory: " + memory.name() + "\n" + String.join("\n", promised), "test");
    this.model = new PlainModel(contract);
    this.operations = new RandomOperations(random, records, aspects, states);
    for (String user : List.of("alice", "bob")) {
      IDS.forEach(id -> keys.add(new Place(caller(user), id)));
      if (has(Aspect.STORE_IDS) && contract.atomic().contains(RecordOperation.PUT_ALL)) {
        // The unseen half of an atomic batch needs an id, also where the usual ones are taken.
        keys.add(new Place(caller(user), "c"));
      }
    }
    boolean timed = has(Aspect.EXPIRY) || has(Aspect.EVENTUAL) || has(Aspect.DURABILITY);
    int phases = timed ? 3 : 1 + random.nextInt(2);
    List<History.Outage> outages = new ArrayList<>();
    for (int phase = 0; phase < phases; phase++) {
      if (phase > 0 && has(Aspect.DURABILITY) && random.nextInt(3) > 0) {
        outages.add(new History.Outage(pick(Fault.KILL, Fault.RESTART), at(phase, -1)));
        forget(() -> pick(states));
      }
      if (phase == 2 && has(Aspect.EXPIRY)) {
        forget(Map::of);
      }
      run(phase, 1 + random.nextInt(5 - phases), phase == phases - 1);
    }
    if (random.nextInt(3) == 0) {
      corrupt();
    }
    this.history = new History(calls, outages, false);
  }

  private List<String> promises() {
    List<String> lines = new ArrayList<>();
    if (has(Aspect.READ_YOUR_WRITES)) {
      lines.add("consistency: read-your-writes\ndeadline: " + pick("none", "15s"));
    } else if (has(Aspect.EVENTUAL)) {
      lines.add("consistency: eventual\ndeadline: " + pick("5s", "15s"));
    }
    if (has(Aspect.DURABILITY)) {
      lines.add("durability: " + pick("kill", "restart", "none", "none"));
    }
    if (has(Aspect.EXPIRY)) {
      lines.add("ttl: 1h\nrefreshOn: " + pick("[]", "[write]", "[read]", "[write, read]"));
    }
    List<String> atomic =
        new ArrayList<>(
            records
                ? List.of("list", "search", "deleteAll", "putAll")
                : List.of("append", "replace"));
    atomic.removeIf(name -> has(Aspect.NOT_ATOMIC) && random.nextInt(4) > 0);
    lines.add("atomic: " + atomic);
    lines.add("conflicts: " + has(Aspect.CONFLICTS));
    if (!records) {
      lines.add("window: " + pick("none", "1", "2", "3"));
      return lines;
    }
    lines.add(
        has(Aspect.STORE_IDS)
            ? "ids: store"
            : "repeatedId: " + pick("replace", "replace", "merge", "ignore", "reject"));
    lines.add("metadataUpdate: " + pick("replace", "merge", "either"));
    lines.add("listCap: " + pick("none", "none", "1"));
    lines.add(has(Aspect.APPROXIMATE) ? "exactUpTo: 0\nrecall: " + pick("0.5", "1") : "");
    return lines;
  }

  private Moment at(int phase, int tick) {
    long wall = phase * PAUSE;
    return new Moment(phase * 100L + tick, has(Aspect.EXPIRY) ? phase * CLOCK_MOVE : 0, 0, wall);
  }

  /** Some entries fall back to what they are in another state. */
  private void forget(Supplier<Map<Object, Object>> other) {
    Map<Object, Object> state = now();
    for (Object key : records ? keys : List.of(caller("alice"), caller("bob"))) {
      state = random.nextBoolean() ? with(state, key, other.get().get(key)) : state;
    }
    states.add(state);
  }

  /** Makes calls that mostly overlap, in the order in which they take effect. */
  private void run(int phase, int count, boolean closes) {
    int instant = 3;
    for (int i = 0; i < count + (closes ? 1 : 0); i++) {
      instant += i == count && random.nextInt(3) > 0 ? 10 : random.nextInt(3);
      Caller caller =
          caller(i < count && random.nextInt(has(Aspect.SHARING) ? 2 : 6) == 0 ? "bob" : "alice");
      OperationType type = i < count ? operations.type(calls.isEmpty()) : operations.closingType();
      boolean unknown = i < count && random.nextInt(has(Aspect.STORE_IDS) ? 4 : 8) == 0;
      Moment end = at(phase, instant + random.nextInt(3));
      Call call =
          new Call(
              calls.size(),
              random.nextInt(4) / 3,
              0,
              operations.operation(type, caller),
              new Outcome.Unknown("cut off"),
              at(phase, instant - random.nextInt(3)),
              unknown && !has(Aspect.EXPIRY) && random.nextInt(3) == 0 ? end.never() : end);
      Call answered = answer(call);
      calls.add(unknown ? call : answered);
      if (unknown && random.nextBoolean()) {
        states.add(states.get(Math.max(0, states.size() - 2)));
      }
    }
  }

  /** Lets the call take effect, and gives it its outcome. */
  private Call answer(Call call) {
    boolean lags =
        !call.type().writes()
            && random.nextInt(
                    contract.visibility().reads().isEmpty() && !has(Aspect.NOT_ATOMIC) ? 8 : 2)
                == 0;
    Call answered =
        call.ending(
            new Outcome.Ok(answerIn(lags ? pick(states) : now(), call.operation())), call.end());
    if (!call.type().writes()) {
      return has(Aspect.REJECTIONS) && random.nextInt(12) == 0 ? rejected(call) : answered;
    }
    List<Map<Object, Object>> next = model.next(now(), answered);
    boolean refuses = next.isEmpty() || (has(Aspect.REJECTIONS) && random.nextInt(4) == 0);
    Map<Object, Object> half = halfDone(answered);
    if (!refuses || random.nextBoolean()) {
      states.add(half);
    }
    if (has(Aspect.CONFLICTS) && !refuses && random.nextInt(3) == 0) {
      return refused(call, new Outcome.Conflict("stale", random.nextInt(8) == 0));
    }
    if (refuses) {
      return rejected(call);
    }
    states.add(pick(next));
    return answered;
  }

  /** The state after the first part of a write that is not atomic. */
  private Map<Object, Object> halfDone(Call write) {
    if (contract.atomic().contains(write.type()) || !write.type().has(Trait.MANY_ITEMS)) {
      return now();
    }
    Call first = records ? write : write.doing(model.conversations.parts(write.operation()).get(0));
    List<Map<Object, Object>> next = model.next(now(), first);
    Object key =
        records ? new Place(write.operation().caller(), pick(IDS)) : write.operation().caller();
    return next.isEmpty() ? now() : with(now(), key, pick(next).get(key));
  }

  private static Call rejected(Call call) {
    return refused(call, new Outcome.Rejected("no"));
  }

  private static Call refused(Call call, Outcome refusal) {
    return call.ending(refusal, call.end().order() == Long.MAX_VALUE ? call.start() : call.end());
  }

  private Answer answerIn(Map<Object, Object> state, Operation operation) {
    Caller caller = operation.caller();
    if (!records) {
      return pick(
          model.conversations.answers(
              operation, new HeldMessages(PlainModel.messagesIn(state, caller))));
    }
    List<String> named = operation.ids();
    return switch ((UsualForm) operation.type().answer()) {
      case NOTHING -> Answer.DONE;
      case FLAG -> new Answer.Flag(state.containsKey(new Place(caller, named.get(0))));
      case ID, IDS ->
          new Answer.Ids(contract.storeChoosesIds() ? freeIds(caller, named.size()) : named);
      default -> new Answer.Hits(hitsIn(state, operation));
    };
  }

  /** Free ones first. If too few are, the call is refused. */
  private List<String> freeIds(Caller caller, int count) {
    List<String> ids = new ArrayList<>(IDS);
    Collections.shuffle(ids, random);
    ids.sort(Comparator.comparing(id -> now().containsKey(new Place(caller, id))));
    return ids.subList(0, count);
  }

  private List<Hit> hitsIn(Map<Object, Object> state, Operation read) {
    List<Hit> hits = new ArrayList<>();
    for (Place key : keys) {
      boolean own = key.scope().equals(read.caller());
      if (state.get(key) instanceof StoredRecord stored
          && (read.ids().isEmpty()
              ? own || stored.readers().contains(read.caller().user())
              : own && read.ids().contains(key.id()))) {
        hits.add(new Hit(new MemoryRecord(key.id(), stored.text(), stored.metadata())));
      }
    }
    if (has(Aspect.APPROXIMATE) && read.type() == RecordOperation.SEARCH) {
      hits.removeIf(hit -> random.nextInt(3) == 0);
    }
    hits.sort(Comparator.comparingDouble(hit -> -score(hit.record().text())));
    return hits.stream().limit(read.count().or(contract::limit).orElse(hits.size())).toList();
  }

  private static double score(String text) {
    float[] a = WordEmbedder.FIRST.embed(QUERY);
    float[] b = WordEmbedder.FIRST.embed(text);
    return IntStream.range(0, a.length).mapToDouble(i -> a[i] * b[i]).sum();
  }

  /** Changes one answer. The history may well stay legal. */
  private void corrupt() {
    Call call = pick(calls.stream().filter(each -> each.type().answer().tellsState()).toList());
    List<Object> items = new ArrayList<>(records ? call.answer().hits() : call.answer().messages());
    Operation other = pick(calls).operation();
    switch (items.isEmpty() ? 2 : random.nextInt(3)) {
      case 0 -> Collections.reverse(items);
      case 1 -> items.remove(random.nextInt(items.size()));
      default ->
          items.addAll(
              random.nextInt(items.size() + 1), records ? other.records() : other.messages());
    }
    AnswerForm form = call.type().answer();
    int most = form == UsualForm.MESSAGE || form == UsualForm.RECORD ? 1 : items.size();
    Answer answer =
        call.answer() instanceof Answer.Flag flag
            ? new Answer.Flag(!flag.value())
            : form.of(items.stream().limit(most).toList());
    if (call.ok()) {
      calls.set(calls.indexOf(call), call.ending(new Outcome.Ok(answer), call.end()));
    }
  }

  private Map<Object, Object> now() {
    return states.get(states.size() - 1);
  }

  private Caller caller(String user) {
    return new Caller(user, records ? null : "s1", null);
  }

  /** Whether the calls make use of an aspect, beyond being allowed to. */
  boolean exercises(Aspect aspect) {
    return switch (aspect) {
      case DURABILITY -> !history.outages().isEmpty();
      case NOT_ATOMIC ->
          some(
              call ->
                  call.type().has(Trait.MANY_ITEMS) && !contract.atomic().contains(call.type()));
      case REJECTIONS -> some(call -> call.outcome() instanceof Outcome.Rejected);
      case CONFLICTS -> some(Call::conflicted);
      case REPEATED_TEXTS -> some(call -> call.operation().texts().contains("same"));
      case NEW_OPERATION -> some(call -> !contract.memory().operations().contains(call.type()));
      case TOOL_RESULTS ->
          some(call -> call.operation().messages().stream().anyMatch(Values::isToolResult));
      case SHARING -> some(call -> call.type() == RecordOperation.SHARE);
      case APPROXIMATE -> some(call -> call.type() == RecordOperation.SEARCH);
      case READ_YOUR_WRITES, EVENTUAL, EXPIRY, STORE_IDS -> true;
    };
  }

  boolean some(Predicate<Call> test) {
    return calls.stream().anyMatch(test);
  }

  boolean has(Aspect aspect) {
    return aspects.contains(aspect);
  }

  @SafeVarargs
  private <T> T pick(T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder(String.join("; ", promised) + "\n" + history.outages());
    for (Call call : calls) {
      text.append(
          "%n%d-%d, client %d: %s %s"
              .formatted(
                  call.start().order(),
                  call.end().order(),
                  call.client(),
                  call.operation().show(),
                  call.ok()
                      ? call.answer() instanceof Answer.Ids ids
                          ? ids
                          : call.type().show(call.answer())
                      : call.outcome()));
    }
    return text.toString();
  }
}
