package dev.recallcheck.internal.explain;

import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.run.Request;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The requests of a run up to its wrong answer, and the words in which a cause speaks of them. */
record Trace(Contract contract, Call witness, List<TracedRequest> accesses, RunWording wording) {
  /** Causes are sought among pairs and triples of requests, and a shrunk case has few. */
  private static final int MOST_REQUESTS = 300;

  private static final int LONGEST_NAME = 60;

  static Trace of(Contract contract, Call witness, List<Request> requests, RunWording wording) {
    List<Request> early = requests.stream().filter(r -> r.order() < witness.end().order()).toList();
    List<TracedRequest> accesses =
        wording.history().calls().stream()
            .filter(call -> !witness.before(call))
            .flatMap(call -> TracedRequest.of(call, early, wording.history()))
            .limit(MOST_REQUESTS + 1)
            .sorted(Comparator.comparingLong(access -> access.request().order()))
            .toList();
    return new Trace(
        contract, witness, accesses.size() > MOST_REQUESTS ? List.of() : accesses, wording);
  }

  List<TracedRequest> where(Predicate<TracedRequest> test) {
    return accesses.stream().filter(test).toList();
  }

  @Nullable TracedRequest first(Predicate<TracedRequest> test) {
    return accesses.stream().filter(test).findFirst().orElse(null);
  }

  @Nullable TracedRequest last(Predicate<TracedRequest> test) {
    return accesses.stream().filter(test).reduce((earlier, later) -> later).orElse(null);
  }

  boolean any(Predicate<TracedRequest> test) {
    return accesses.stream().anyMatch(test);
  }

  /** Whether it is a write that took effect in the wrong answer's own scope. */
  boolean isOwnWrite(TracedRequest access) {
    return access.wrote() && inScope(access);
  }

  boolean isWitness(TracedRequest access) {
    return access.call().equals(witness);
  }

  /** The reads by the call with the wrong answer. */
  List<TracedRequest> wrongReads() {
    return where(read -> isWitness(read) && read.reads());
  }

  /** Whether the access is in the wrong answer's own scope. */
  boolean inScope(TracedRequest access) {
    return contract
        .scope(access.call().operation().caller())
        .equals(contract.scope(witness.operation().caller()));
  }

  String scope(TracedRequest access) {
    return Show.scope(contract.scope(access.call().operation().caller()));
  }

  String caller(TracedRequest access) {
    return Explanation.letter(access.call().client()) + "'s " + access.call().type().spelling();
  }

  String verb(TracedRequest access) {
    return shown(access.meaning().verb());
  }

  String location(TracedRequest access) {
    return switch (access.location().type()) {
      case KEY -> "the key " + shown(access.location().name());
      case COLLECTION -> "the collection";
      case TABLE -> "the table " + shown(access.location().name());
      case PATH -> shown(access.location().name());
    };
  }

  String shown(String raw) {
    return Show.cut(wording.line(raw), LONGEST_NAME);
  }
}
