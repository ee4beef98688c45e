package dev.recallcheck.internal.triage;

import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.format.Durations;
import dev.recallcheck.internal.format.Json;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Inventory;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.model.Unusual;
import dev.recallcheck.internal.run.Run;
import dev.recallcheck.internal.run.Setup;
import dev.recallcheck.internal.run.Timing;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.triage.Alternatives.OtherValues;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The changes to a contract that might bear on one finding, the mildest first. */
final class CandidateChanges {
  private static final List<String> WAITS = List.of("1s", "5s", "1m", "1h");

  private final Setup setup;
  private final Contract contract;
  private final Anomaly anomaly;
  private final Call witness;
  private final Run run;
  private final Alternatives own;

  private final List<OtherValues> keys = new ArrayList<>();

  CandidateChanges(Setup setup, MinimalCase found, Call witness) {
    this.setup = setup;
    this.contract = setup.contract();
    this.anomaly = found.violation().anomaly();
    this.witness = witness;
    this.own = contract.memory().part(Alternatives.class);
    this.run = found.run();
  }

  List<OtherValues> keys() {
    boolean outage = !run.history().outages().isEmpty();
    boolean faulted = outage || run.scenario().faults().stream().anyMatch(Fault::hitsRequest);
    boolean raced = !run.scenario().races().isEmpty();
    if (witness.conflicted()) {
      add("conflicts", "lets a write be refused when another client has written", "true");
    }
    contract.atomic().forEach(this::addAtomic);
    if (outage) {
      add("durability", "permits data loss when the store stops", "restart", "none");
    }
    if (faulted && witness.outcome() instanceof Outcome.Threw) {
      addRecovery();
    }
    // What goes wrong only under a fault or a race is no choice of the keys for ordinary calls.
    if (!faulted && !raced) {
      addExpiry();
      addAnswers();
    }
    if (!faulted && witness.ok() && !witness.type().writes()) {
      addConsistency(raced);
    }
    if (raced) {
      String cost = "turns off every test of overlapping calls, and permits data loss between them";
      keys.add(new OtherValues("concurrentCalls", List.of("false"), cost, true));
    }
    return keys;
  }

  private void add(String name, String cost, String... values) {
    keys.add(OtherValues.of(name, cost, values));
  }

  private void addAtomic(OperationType type) {
    String cost =
        type.writes()
            ? "permits data loss: one " + type.spelling() + " may stop half way, or show half done"
            : "lets one " + type.spelling() + " mix states from different moments";
    Stream<OperationType> rest = contract.atomic().stream().filter(other -> other != type);
    add("atomic", cost, rest.map(OperationType::spelling).toList().toString());
  }

  private void addRecovery() {
    // Without the clock, a layer that never recovers costs each of these in real time.
    List<String> values =
        WAITS.stream()
            .limit(setup.timing() == Timing.CLOCK ? 4 : 2)
            .filter(value -> Durations.parse(value).compareTo(contract.recovery()) > 0)
            .toList();
    String cost = "lets every call fail for that long after a fault";
    keys.add(new OtherValues("recovery", values, cost, true));
  }

  private void addExpiry() {
    Contract.Expiry expiry = contract.expiry();
    if (expiry != null && run.scenario().movesClock()) {
      String cost =
          anomaly == Anomaly.MISSED_EXPIRY
              ? "lets data stay for longer"
              : "permits data loss: data may expire sooner";
      add("refreshOn", cost, "[write]", "[write, read]", "[]", "[read]");
      Duration tenth = expiry.ttl().dividedBy(10);
      add("ttlSlack", "permits data loss that early, and expiry that late", Show.duration(tenth));
    }
  }

  private void addAnswers() {
    boolean writes = witness.type().writes();
    if (anomaly == Anomaly.CORRUPTION && writes && contract.memory().identifiesItems()) {
      String cost = "turns off the tests of repeated ids";
      keys.add(new OtherValues("ids", List.of("store"), cost, true));
    }
    if (!witness.ok()) {
      return;
    }
    if (!writes) {
      addReads();
    }
    boolean chatted = setup.resources().provider().chatted();
    keys.addAll(
        own.policies(
            new Alternatives.Symptom(contract, run.scenario(), witness, anomaly, chatted)));
  }

  private void addReads() {
    if (anomaly == Anomaly.CORRUPTION) {
      add("numbers", "permits data loss: numbers may come back rounded", "double", "float");
      add("addedKeys", "turns off the comparison of those keys", addedKeys());
    }
    addLimit();
    keys.addAll(own.forRead(anomaly));
    // A ranking that goes wrong only on odd input, or by another model, may fit one by chance.
    if (anomaly == Anomaly.WRONG_SEARCH
        && setup.resources().provider().embedded()
        && run.scenario().operations().stream().allMatch(op -> Unusual.in(op).isEmpty())) {
      keys.addAll(own.forRanking());
    }
  }

  private String addedKeys() {
    Set<String> added = new TreeSet<>();
    witness.answer().messages().forEach(message -> added.addAll(message.metadata().keySet()));
    witness.answer().hits().forEach(hit -> added.addAll(hit.record().metadata().keySet()));
    Inventory.of(run.scenario().operations()).maps().forEach(map -> added.removeAll(map.keySet()));
    added.addAll(contract.fields().addedKeys());
    return Json.line(Json.tree(added));
  }

  /**
   * A minimal case lies just past a limit that the layer overruns, so a limit that is raised to fit
   * it only moves the failure. And with so few items left, a limit would excuse any lost write.
   */
  private void addLimit() {
    int size = witness.answer().texts().size();
    if (size > 2 && size < contract.limit().orElse(Integer.MAX_VALUE)) {
      List<String> value = List.of(String.valueOf(size));
      contract
          .memory()
          .limit()
          .map(
              key -> new OtherValues(key.name(), value, own.costOfLimit(), false, own.likeALimit()))
          .ifPresent(keys::add);
    }
  }

  private void addConsistency(boolean raced) {
    if (anomaly == Anomaly.STALE_READ) {
      for (String limit : WAITS) {
        String value = levelsWith("eventual") + "\ndeadline: " + limit;
        add("consistency", "lets such a read be stale for that long", value);
      }
    }
    // A weak level cannot see a missed expiry, which is not the same as allowing it.
    if (!raced && anomaly != Anomaly.MISSED_EXPIRY) {
      String cost = "turns off the tests that such a read sees the writes of other clients";
      add("consistency", cost, levelsWith("read-your-writes"));
    }
  }

  private String levelsWith(String level) {
    Map<String, String> levels = new TreeMap<>();
    Contract.Visibility visibility = contract.visibility();
    visibility.reads().forEach((type, old) -> levels.put(type.spelling(), Words.of(old)));
    levels.put(witness.type().spelling(), level);
    return levels.entrySet().stream()
        .map(read -> read.getKey() + ": " + read.getValue())
        .collect(Collectors.joining(", ", "{", "}"));
  }
}
