package dev.recallcheck.internal.engine;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.check.Checker;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Inventory;
import dev.recallcheck.internal.model.Kind;
import dev.recallcheck.internal.model.Memory;
import dev.recallcheck.internal.model.Unusual;
import dev.recallcheck.internal.model.Words;
import dev.recallcheck.internal.report.Contracts;
import dev.recallcheck.internal.report.Json;
import dev.recallcheck.internal.run.Rig;
import dev.recallcheck.internal.scenario.Scenario;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Looks for one change to the contract under which a finding would be legal. */
final class Relaxations {
  private final Rig rig;
  private final Contract contract;
  private final Investigator.Case found;
  private final Scenario scenario;

  private Relaxations(Rig rig, Investigator.Case found) {
    this.rig = rig;
    this.contract = rig.contract();
    this.found = found;
    this.scenario = found.trial().run().scenario();
  }

  /** The YAML lines that would allow the finding, if there are any. */
  static Optional<String> allowing(Rig rig, Investigator.Case found) {
    Relaxations relaxations = new Relaxations(rig, found);
    return relaxations.candidates().stream().filter(relaxations::allows).findFirst();
  }

  private List<String> candidates() {
    List<String> lines = new ArrayList<>();
    for (Kind kind : contract.atomic()) {
      lines.add(
          "atomic: "
              + contract.atomic().stream().filter(k -> k != kind).map(Kind::spelling).toList());
    }
    if (!found.trial().run().history().outages().isEmpty()) {
      lines.addAll(List.of("durability: restart", "durability: none"));
    }
    // An expiry that goes wrong only under a fault or a race is no choice of the contract's.
    if (contract.expiry() != null && scenario.faults().isEmpty() && scenario.races().isEmpty()) {
      lines.addAll(
          List.of(
              "refreshOn: [write]",
              "refreshOn: [write, read]",
              "refreshOn: [read]",
              "refreshOn: []",
              "ttl: none"));
    }
    Call witness = found.violation().witness();
    if (witness != null && witness.ok() && !witness.kind().writes()) {
      if (scenario.races().isEmpty()) {
        addAnswers(witness, lines);
      }
      // A weak level cannot see a missed expiry, which is not the same as allowing it.
      if (found.violation().anomaly() != Anomaly.MISSED_EXPIRY) {
        addConsistencies(witness, lines);
      }
    }
    if (!scenario.races().isEmpty()) {
      lines.add("concurrentCalls: false");
    }
    return lines;
  }

  private void addAnswers(Call witness, List<String> lines) {
    lines.addAll(List.of("numbers: double", "numbers: float"));
    Set<String> added = new TreeSet<>(contract.fields().addedKeys());
    witness.answer().messages().forEach(message -> added.addAll(message.metadata().keySet()));
    witness.answer().hits().forEach(hit -> added.addAll(hit.record().metadata().keySet()));
    Inventory.of(scenario.operations())
        .maps()
        .forEach(
            map ->
                map.keySet()
                    .forEach(
                        key -> {
                          if (!contract.fields().addedKeys().contains(key)) {
                            added.remove(key);
                          }
                        }));
    lines.add("addedKeys: " + Json.line(Json.tree(added)));
    // With a single item left, a limit would excuse any lost write.
    int size = witness.answer().texts().size();
    if (size > 2) {
      lines.add((contract.memory() == Memory.CONVERSATION ? "window: " : "listCap: ") + size);
    }
    if (contract.memory() == Memory.LONG_TERM) {
      lines.addAll(
          List.of(
              "repeatedId: merge",
              "repeatedId: ignore",
              "repeatedId: replace",
              "metadataUpdate: either",
              "sharedAcross: [sessions, agents]",
              "sharedAcross: [sessions]",
              "sharedAcross: [agents]",
              "sharedAcross: []"));
    }
    // A ranking that goes wrong only on odd input may fit another one by chance.
    if (found.violation().anomaly() == Anomaly.WRONG_SEARCH
        && scenario.operations().stream().allMatch(op -> Unusual.in(op).isEmpty())) {
      lines.addAll(List.of("metric: cosine", "metric: l2"));
      IntStream.range(0, 10).forEach(tenths -> lines.add("threshold: 0." + tenths));
    }
  }

  private void addConsistencies(Call witness, List<String> lines) {
    Map<String, String> levels = new TreeMap<>();
    contract
        .visibility()
        .reads()
        .forEach((kind, level) -> levels.put(kind.spelling(), Words.of(level)));
    Function<String, String> with =
        level -> {
          levels.put(witness.kind().spelling(), level);
          return "consistency: " + levels.toString().replace("=", ": ");
        };
    // A read that is stale only after a fault has more likely swallowed an error.
    if (found.violation().anomaly() == Anomaly.STALE_READ && scenario.faults().isEmpty()) {
      Stream.of("1s", "5s", "1m", "1h")
          .forEach(limit -> lines.add(with.apply("eventual") + "\ndeadline: " + limit));
    }
    if (scenario.races().isEmpty()) {
      lines.add(with.apply("read-your-writes"));
    }
  }

  /**
   * The history must be legal, and so must a new run, which waits out deadlines and keeps calls
   * apart.
   */
  private boolean allows(String lines) {
    try {
      Contract weaker = Contracts.with(contract, lines);
      boolean changesRun = weaker.concurrentCalls() != contract.concurrentCalls();
      return !weaker.equals(contract)
          && (changesRun || Checker.allows(weaker, found.trial().run().history()))
          && (!changesRun || found.replay().reproduced() == found.replay().replays())
          && new Trials(rig.withContract(weaker)).run(scenario).passed();
    } catch (SetupException cannotBeTested) {
      return false;
    }
  }
}
