package dev.recallcheck.internal.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.files.Contracts;
import dev.recallcheck.internal.format.Durations;
import dev.recallcheck.internal.memories.conversation.ConversationOperation;
import dev.recallcheck.internal.memories.longterm.RecordOperation;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Moment;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.Operations;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.History;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** A history written out call by call. Each call follows the last, unless it is made together. */
final class Script {
  private final Contract contract;
  private final List<Call> calls = new ArrayList<>();
  private final List<History.Outage> outages = new ArrayList<>();
  private Caller caller;
  private int client;
  private int instance;
  private long order;
  private long clock;
  private long wall;
  private boolean followsClock;

  private Script(String memory, String session, String... lines) {
    this.contract = Contracts.parse("memory: " + memory + "\n" + String.join("\n", lines), "test");
    this.caller = new Caller("alice", session, null);
  }

  static Script chat(String... contractLines) {
    return new Script("conversation", "s1", contractLines);
  }

  static Script records(String... contractLines) {
    return new Script("long-term", null, contractLines);
  }

  Script as(String user) {
    return as(new Caller(user, caller.session(), caller.agent()));
  }

  Script as(Caller next) {
    caller = next;
    return this;
  }

  Script client(int number) {
    client = number;
    return this;
  }

  Script followingClock() {
    followsClock = true;
    return this;
  }

  Script advance(String duration) {
    clock += Durations.parse(duration).toMillis();
    return this;
  }

  Script sleep(String duration) {
    wall += Durations.parse(duration).toMillis();
    return this;
  }

  Script outage(Fault fault) {
    outages.add(new History.Outage(fault, now()));
    return this;
  }

  private Moment now() {
    return new Moment(++order, clock, wall, wall);
  }

  Script call(Function<Caller, Operation> operation, Answer answer) {
    calls.add(
        new Call(
            calls.size(),
            client,
            instance,
            operation.apply(caller),
            new Outcome.Ok(answer),
            now(),
            now()));
    return this;
  }

  /** Gives the last call another outcome. */
  Script ending(Outcome outcome) {
    Call last = calls.remove(calls.size() - 1);
    calls.add(last.ending(outcome, last.end()));
    return this;
  }

  Script unknown() {
    return ending(new Outcome.Unknown("cut off"));
  }

  /** Leaves the last call with an unknown outcome and without an end. */
  Script open() {
    Call last = calls.remove(calls.size() - 1);
    calls.add(last.ending(new Outcome.Unknown("timed out"), last.end().never()));
    return this;
  }

  Script rejected() {
    return ending(new Outcome.Rejected("no"));
  }

  Script conflict() {
    return ending(new Outcome.Conflict("stale", false));
  }

  /** Later calls are served by a new instance of the layer. */
  Script reopen() {
    instance++;
    return this;
  }

  Script givenId(String id) {
    return ending(new Outcome.Ok(new Answer.Ids(List.of(id))));
  }

  /** Makes the last so many calls begin together and end together. */
  Script together(int count) {
    Moment start = now();
    Moment end = now();
    calls
        .subList(calls.size() - count, calls.size())
        .replaceAll(c -> new Call(c.step(), c.step(), 0, c.operation(), c.outcome(), start, end));
    return this;
  }

  /** Moves the last call to these places in the order. Call n is at 2n + 1 and 2n + 2 otherwise. */
  Script during(long from, long to) {
    Call last = calls.remove(calls.size() - 1);
    Moment start = new Moment(from, clock, wall, wall);
    calls.add(last.starting(start).ending(last.outcome(), new Moment(to, clock, wall, wall)));
    return this;
  }

  /** Each message is a {@link Message}, or the content of a plain one. */
  Script append(Object... messages) {
    return call(who -> Operations.append(who, messages(messages)), Answer.DONE);
  }

  Script history(Object... seen) {
    return call(who -> Operations.history(who, null), new Answer.Messages(messages(seen)));
  }

  Script last(int count, Object... seen) {
    return call(who -> Operations.history(who, count), new Answer.Messages(messages(seen)));
  }

  Script replace(Object... messages) {
    return call(who -> Operations.replace(who, null, messages(messages)), Answer.DONE);
  }

  Script replaceIf(String expected, String message, boolean answer) {
    return call(
        who -> Operations.replace(who, messages(expected), messages(message)),
        new Answer.Flag(answer));
  }

  Script pop(Object... seen) {
    return call(
        who -> Operations.whole(ConversationOperation.POP, who),
        new Answer.Messages(messages(seen)));
  }

  Script clear() {
    return call(who -> Operations.whole(ConversationOperation.CLEAR, who), Answer.DONE);
  }

  Script sessions(String... seen) {
    return call(
        who -> ConversationOperation.LIST_SESSIONS.by(Caller.of(who.user())),
        new Answer.Sessions(List.of(seen)));
  }

  Script clearAll() {
    return call(who -> ConversationOperation.CLEAR_ALL.by(Caller.of(who.user())), Answer.DONE);
  }

  Script put(MemoryRecord record) {
    return call(who -> Operations.put(who, record), Answer.DONE);
  }

  Script putAll(MemoryRecord... records) {
    return call(who -> Operations.putAll(who, List.of(records)), Answer.DONE);
  }

  Script share(MemoryRecord record, String reader) {
    return call(who -> Operations.put(who, record, List.of(reader)), Answer.DONE);
  }

  Script update(String id, String text, Map<String, Object> metadata) {
    return call(who -> Operations.update(who, id, text, metadata), Answer.DONE);
  }

  Script delete(String id) {
    return call(who -> Operations.byId(RecordOperation.DELETE, who, id), Answer.DONE);
  }

  Script deleteAll() {
    return call(who -> Operations.whole(RecordOperation.DELETE_ALL, who), Answer.DONE);
  }

  Script get(String id, MemoryRecord... seen) {
    return call(who -> Operations.byId(RecordOperation.GET, who, id), hits(seen));
  }

  Script list(MemoryRecord... seen) {
    return call(who -> Operations.whole(RecordOperation.LIST, who), hits(seen));
  }

  Script search(Query query, MemoryRecord... seen) {
    return call(who -> Operations.search(who, query), hits(seen));
  }

  private static Answer hits(MemoryRecord... records) {
    return new Answer.Hits(Stream.of(records).map(Hit::new).toList());
  }

  private static List<Message> messages(Object... items) {
    return Stream.of(items)
        .map(item -> item instanceof Message m ? m : Message.of((String) item))
        .toList();
  }

  Contract contract() {
    return contract;
  }

  History done() {
    return new History(calls, outages, followsClock);
  }

  /** The proof of the same calls, had they been recorded elsewhere. */
  Proof proof() {
    return Checker.prove(contract, new History(calls, outages, followsClock, true), Budget.full());
  }

  Verdict verdict() {
    return Checker.check(contract, done());
  }

  void assertLegal() {
    assertThat(verdict()).isEqualTo(new Verdict.Legal());
  }

  /** Also asserts that the last call is the one to blame. */
  Verdict.Violation assertIllegal() {
    Verdict verdict = verdict();
    assertThat(verdict).isInstanceOf(Verdict.Violation.class);
    Verdict.Violation violation = (Verdict.Violation) verdict;
    assertThat(violation.witness()).isEqualTo(calls.get(calls.size() - 1));
    return violation;
  }

  void assertNamed(Anomaly anomaly, String summary) {
    assertThat(verdict())
        .isInstanceOfSatisfying(
            Verdict.Violation.class, found -> assertName(found, anomaly, summary));
  }

  void assertProved(Anomaly anomaly, String summary) {
    assertName(proof().violation(), anomaly, summary);
  }

  private static void assertName(Verdict.Violation found, Anomaly anomaly, String summary) {
    assertThat(found.anomaly() + ": " + found.summary()).isEqualTo(anomaly + ": " + summary);
  }

  void assertAnomaly(Anomaly anomaly, String allowed) {
    assertThat(assertIllegal())
        .extracting(Verdict.Violation::anomaly, Verdict.Violation::allowed)
        .containsExactly(anomaly, allowed);
  }
}
