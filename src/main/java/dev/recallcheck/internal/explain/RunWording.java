package dev.recallcheck.internal.explain;

import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.internal.Secrets;
import dev.recallcheck.internal.check.Checker;
import dev.recallcheck.internal.check.Verdict.Violation;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.model.Rewrite;
import dev.recallcheck.internal.run.Run;
import dev.recallcheck.internal.scenario.History;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes out of a run what differs from one run to the next, what is never compared, and what must
 * not be shown: the store's ids, the namespace, the keys that the layer adds, and secrets.
 */
final class RunWording implements Rewrite {
  /** A shorter id or secret would be found inside other words. */
  private static final int SHORTEST_UNIQUE = 6;

  private static final int LONGEST_IDS = 100;

  private static final Pattern UUID =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
  private static final Pattern CUT_ID = Pattern.compile("(rc)?[0-9a-f-]{6,36}(?=\\.\\.\\.$)");

  private final Contract contract;
  private final Run run;
  private final History history;
  private final Map<String, String> aliases = new LinkedHashMap<>();
  private final Map<String, String> uuids = new HashMap<>();
  private final List<String> secrets;

  RunWording(Contract contract, Run run) {
    this.contract = contract;
    this.run = run;
    this.secrets =
        run.requests().stream()
            .map(request -> String.join(" ", request.exchange().values()))
            .flatMap(Secrets::in)
            .filter(secret -> secret.length() >= SHORTEST_UNIQUE)
            .distinct()
            .sorted(Comparator.comparingInt(String::length).reversed())
            .toList();
    // A UUID that the scenario chose is the same in each run.
    UUID.matcher(run.scenario().operations().toString())
        .results()
        .forEach(own -> uuids.put(own.group(), own.group()));
    List<Operation> operations = run.history().calls().stream().map(this::bind).toList();
    List<Call> calls = new ArrayList<>();
    for (Call call : run.history().calls()) {
      calls.add(reworded(call, operations.get(calls.size())));
    }
    this.history = run.history().withCalls(calls);
  }

  History history() {
    return history;
  }

  /** Learns the ids that the store gave to a put, and returns it with a name for each. */
  private Operation bind(Call call) {
    Operation operation = call.operation();
    if (!contract.storeChoosesIds() || operation.records().isEmpty()) {
      return operation;
    }
    Iterator<String> given =
        call.answer() instanceof Answer.Ids ids
            ? ids.ids().iterator()
            : Collections.emptyIterator();
    return operation.rewrite(Rewrite.RECORDS.by(record -> named(record, given)));
  }

  private MemoryRecord named(MemoryRecord record, Iterator<String> given) {
    Optional<String> id = given.hasNext() ? Optional.of(given.next()) : idSeenOn(record);
    return id.filter(known -> !aliases.containsKey(known))
        .map(known -> record.withId(newAlias(known, record.id())))
        .orElse(record);
  }

  private String newAlias(String id, String wanted) {
    String free = wanted;
    for (int n = 2; aliases.containsValue(free); n++) {
      free = wanted + "v" + n;
    }
    aliases.put(id, free);
    return free;
  }

  private Optional<String> idSeenOn(MemoryRecord written) {
    return run.history().calls().stream()
        .flatMap(call -> call.answer().hits().stream().map(Hit::record))
        .filter(seen -> seen.text().equals(written.text()) && !aliases.containsKey(seen.id()))
        .map(MemoryRecord::id)
        .findFirst();
  }

  @Override
  public String id(String id) {
    return aliases.getOrDefault(id, id);
  }

  @Override
  public Map<String, @Nullable Object> metadata(Map<String, @Nullable Object> metadata) {
    Map<String, @Nullable Object> compared = new LinkedHashMap<>(metadata);
    compared.keySet().removeAll(contract.fields().addedKeys());
    return compared;
  }

  private Call reworded(Call call, Operation bound) {
    Operation operation = bound.records().isEmpty() ? bound.rewrite(this) : bound;
    Outcome outcome = call.ok() ? new Outcome.Ok(call.answer().rewrite(this)) : call.outcome();
    return call.doing(operation).ending(outcome, call.end());
  }

  /** The same violation, told of {@link #history}. */
  Violation violation(Violation found) {
    Call witness =
        Stream.ofNullable(found.witness())
            .flatMap(old -> history.calls().stream().filter(c -> c.start().equals(old.start())))
            .findFirst()
            .orElse(null);
    // An id such as 1 cannot be replaced in a sentence, so the checker words it anew.
    if (!aliases.isEmpty()
        && Checker.check(contract, history) instanceof Violation again
        && witness != null
        && witness.equals(again.witness())) {
      Violation named = again.anomaly() == found.anomaly() ? again : found;
      return new Violation(witness, named.facts(), again.allowed());
    }
    return new Violation(witness, found.facts(), found.allowed());
  }

  /** How a call of {@link #history} ended; empty if it returned nothing worth showing. */
  String result(Call call) {
    if (call.answer() instanceof Answer.Ids given && !given.ids().equals(call.operation().ids())) {
      List<String> ids = given.ids().stream().map(id -> Show.name(line(id))).toList();
      return ids.size() == 1 ? ids.get(0) : Show.cut(ids.toString(), LONGEST_IDS);
    }
    if (call.ok()) {
      return call.type().show(call.answer());
    }
    if (call.outcome() instanceof Outcome.Unknown) {
      return "unknown";
    }
    if (call.outcome() instanceof Outcome.Hung) {
      return "never ends";
    }
    if (call.conflicted()) {
      return "conflict";
    }
    return call.outcome() instanceof Outcome.Threw ? "throws" : "rejected";
  }

  /** A request, a reply or an error message, fit to show. */
  String line(String raw) {
    String text = Secrets.hide(raw);
    for (String secret : secrets) {
      text = text.replace(secret, Secrets.HIDDEN);
    }
    for (Map.Entry<String, String> alias : aliases.entrySet()) {
      if (alias.getKey().length() >= SHORTEST_UNIQUE) {
        text = text.replace(alias.getKey(), alias.getValue());
      }
    }
    text =
        UUID.matcher(text.replace(run.namespace(), "ns"))
            .replaceAll(
                id -> uuids.computeIfAbsent(id.group(), key -> "uuid" + (uuids.size() + 1)));
    return Show.visible(CUT_ID.matcher(text).replaceFirst(""));
  }
}
