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
record Trace(Contract contract, Call witness, List<TracedRequest> requests, RunWording wording) {
  /** Causes are sought among pairs and triples of requests, and a shrunk case has few. */
  private static final int MOST_REQUESTS = 300;

  private static final int LONGEST_NAME = 60;

  static Trace of(Contract contract, Call witness, List<Request> all, RunWording wording) {
    List<Request> early = all.stream().filter(r -> r.order() < witness.end().order()).toList();
    List<TracedRequest> requests =
        wording.history().calls().stream()
            .filter(call -> !witness.before(call))
            .flatMap(call -> TracedRequest.of(call, early, wording.history()))
            .limit(MOST_REQUESTS + 1)
            .sorted(Comparator.comparingLong(sent -> sent.request().order()))
            .toList();
    return new Trace(
        contract, witness, requests.size() > MOST_REQUESTS ? List.of() : requests, wording);
  }

  List<TracedRequest> where(Predicate<TracedRequest> test) {
    return requests.stream().filter(test).toList();
  }

  @Nullable TracedRequest first(Predicate<TracedRequest> test) {
    return requests.stream().filter(test).findFirst().orElse(null);
  }

  @Nullable TracedRequest last(Predicate<TracedRequest> test) {
    return requests.stream().filter(test).reduce((earlier, later) -> later).orElse(null);
  }

  boolean any(Predicate<TracedRequest> test) {
    return requests.stream().anyMatch(test);
  }

  /** Whether it is a write that took effect in the wrong answer's own scope. */
  boolean isOwnWrite(TracedRequest sent) {
    return sent.wrote() && inScope(sent);
  }

  boolean isWitness(TracedRequest sent) {
    return sent.call().equals(witness);
  }

  /** The reads by the call with the wrong answer. */
  List<TracedRequest> wrongReads() {
    return where(read -> isWitness(read) && read.reads());
  }

  /** Whether the request is in the wrong answer's own scope. */
  boolean inScope(TracedRequest sent) {
    return contract
        .scope(sent.call().operation().caller())
        .equals(contract.scope(witness.operation().caller()));
  }

  String scope(TracedRequest sent) {
    return Show.scope(contract.scope(sent.call().operation().caller()));
  }

  String caller(TracedRequest sent) {
    return Explanation.letter(sent.call().client()) + "'s " + sent.call().type().spelling();
  }

  String verb(TracedRequest sent) {
    return shown(sent.meaning().verb());
  }

  String location(TracedRequest sent) {
    return switch (sent.location().type()) {
      case KEY -> "the key " + shown(sent.location().name());
      case COLLECTION -> "the collection";
      case TABLE -> "the table " + shown(sent.location().name());
      case PATH -> shown(sent.location().name());
    };
  }

  String shown(String raw) {
    return Show.cut(wording.line(raw), LONGEST_NAME);
  }
}
