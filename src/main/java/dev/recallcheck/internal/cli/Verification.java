package dev.recallcheck.internal.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.recallcheck.adapter.Caller;
import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.check.Budget;
import dev.recallcheck.internal.check.Checker;
import dev.recallcheck.internal.check.Legality;
import dev.recallcheck.internal.check.Proof;
import dev.recallcheck.internal.check.Verdict.Violation;
import dev.recallcheck.internal.files.HistoryFile;
import dev.recallcheck.internal.format.Json;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.judge.Status;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.scenario.History;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The verdict on one history file, with its reason. */
public final class Verification {
  private static final int MOST_SHOWN = 30;

  private final HistoryFile file;
  private final long checkNanos;
  private long explainNanos;
  private @Nullable Proof proof;

  /** Why it is inconclusive, if it is. */
  private @Nullable String doubt;

  /**
   * Checks the history.
   *
   * @param times how many times the usual budget it may take
   * @param stages is given, at each stage, what says how far that has got
   */
  public Verification(HistoryFile file, int times, Consumer<Supplier<String>> stages) {
    this.file = file;
    History history = file.history();
    Budget budget = Budget.times(times);
    int calls = history.calls().size();
    stages.accept(
        () ->
            "checking "
                + Show.count(calls, "call")
                + ", "
                + budget.percentSpent()
                + "% of the reserve spent");
    long began = System.nanoTime();
    Checker.Decision decision = Checker.decide(file.contract(), history, budget);

    checkNanos = System.nanoTime() - began;
    if (decision.legality() == Legality.ILLEGAL) {
      stages.accept(() -> "fails; finding the calls that prove it");
      Proof found = Checker.prove(file.contract(), history, budget);
      explainNanos = System.nanoTime() - began - checkNanos;
      doubt = outsidePromise(found);
      proof = doubt == null ? found : null;
    } else if (decision.legality() == Legality.UNDECIDED) {
      doubt = outOfBudget(decision.undecided()) + ", or spend more with --budget " + 10L * times;
    } else if (history.calls().isEmpty()) {
      doubt = "the history has no call that can have had an effect";
    } else if (history.calls().stream().allMatch(call -> call.answer().texts().isEmpty())) {
      doubt = "no read returned written data";
    }
  }

  private String outOfBudget(List<Call> calls) {
    List<Call> open = calls.stream().filter(call -> call.end().order() == Long.MAX_VALUE).toList();
    String advice =
        open.isEmpty()
            ? "Record fewer of them, with a text of its own in each write"
            : "Give \"settled\" to the calls whose outcome is unknown, such as %s, and a text of its own to each write"
                .formatted(describe(open.get(0)));
    String span = describe(calls.get(0)) + " to " + describe(calls.get(calls.size() - 1));
    return "the search for a legal order ran out of its budget among the %s from %s. %s"
        .formatted(Show.count(calls.size(), "call"), span, advice);
  }

  private String describe(Call call) {
    int line = file.line(file.history().calls().indexOf(call));
    return "%s(%s) on line %s"
        .formatted(call.type().spelling(), Show.scope(call.operation().caller()), line);
  }

  /**
   * Why the contract does not cover a failure; null if it does. Isolation never relaxes, so calls
   * that overlap excuse no leak.
   */
  private @Nullable String outsidePromise(Proof found) {
    Contract contract = file.contract();
    if (contract.concurrentCalls()
        || !file.history().recorded()
        || found.violation().anomaly() == Anomaly.LEAK) {
      return null;
    }
    Call witness = Objects.requireNonNull(found.violation().witness());
    Caller scope = contract.scope(witness.operation().caller());
    List<Call> calls =
        file.history().calls().stream()
            .filter(call -> !witness.before(call))
            .filter(call -> contract.scope(call.operation().caller()).equals(scope))
            .sorted(Comparator.comparingLong(call -> call.start().order()))
            .toList();
    for (int i = 1; i < calls.size(); i++) {
      if (calls.get(i - 1).overlaps(calls.get(i))) {
        return "calls overlap, and the contract promises nothing for concurrent calls: %s overlaps %s, before the wrong answer of %s"
            .formatted(describe(calls.get(i - 1)), describe(calls.get(i)), describe(witness));
      }
    }
    return null;
  }

  public Status status() {
    return proof != null ? Status.FAIL : doubt != null ? Status.INCONCLUSIVE : Status.PASS;
  }

  public ObjectNode json(String name) {
    ObjectNode json = Json.object().put("file", name).put("verdict", Words.of(status()));
    json.put("millis", millis(checkNanos)).put("ops", file.history().calls().size());
    if (doubt != null) {
      json.put("reason", doubt);
    }
    if (proof != null) {
      json.put("explainMillis", millis(explainNanos))
          .put("anomaly", Words.of(proof.violation().anomaly()))
          .put("summary", proof.violation().summary());
      ArrayNode lines = json.putArray("lines");
      proof.calls().forEach(call -> lines.add(file.line(call)));
      json.put("explanation", explanation(proof));
    }
    return json;
  }

  private static double millis(long nanos) {
    return Math.round(nanos / 1e3) / 1e3;
  }

  public String text(String name) {
    String head = Show.visible(name) + ": " + Words.of(status());
    if (proof == null) {
      int calls = file.history().calls().size();
      return head + ", " + Objects.requireNonNullElse(doubt, calls + " calls");
    }
    String anomaly = Words.of(proof.violation().anomaly());
    String calls = explanation(proof).indent(2).stripTrailing();
    return "%s, %s: %s\n%s".formatted(head, anomaly, proof.violation().summary(), calls);
  }

  private String explanation(Proof found) {
    StringJoiner lines = new StringJoiner("\n");
    List<Integer> calls = found.calls();
    int hidden = Math.max(0, calls.size() - MOST_SHOWN);
    if (hidden > 0) {
      lines.add("(" + hidden + " earlier calls, whose lines --json lists)");
    }
    calls.stream().skip(hidden).map(file::show).forEach(lines::add);
    Violation violation = found.violation();
    int witness = file.history().calls().indexOf(violation.witness());
    String where = "line " + file.line(witness);
    if (!violation.allowed().isEmpty()) {
      lines.add("Allowed on " + where + ": " + violation.allowed());
    }
    if (file.history().calls().get(witness).ok()) {
      lines.add("No order explains " + where + ", whichever of the other writes took effect.");
    }
    return lines.toString();
  }
}
