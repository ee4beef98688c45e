package dev.recallcheck.internal.explain;

import static dev.recallcheck.internal.explain.Phase.Mode.ALONE;

import dev.recallcheck.internal.check.Checker;
import dev.recallcheck.internal.check.MemoryChecks;
import dev.recallcheck.internal.check.Verdict.Violation;
import dev.recallcheck.internal.check.WrongAnswer;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.gate.Exchange;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Moment;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.model.Place;
import dev.recallcheck.internal.model.PlaceContent;
import dev.recallcheck.internal.run.Request;
import dev.recallcheck.internal.run.Run;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.scenario.Step.Invoke;
import dev.recallcheck.internal.shrink.Failure;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts the calls, requests and faults of a failing run in order, with the states between them. */
final class PhaseBuilder {
  private static final int MOST_REQUESTS = 12;
  private static final int MOST_PLACES = 4;

  /** Each costs a search, and a case with more steps than this has not been shrunk. */
  private static final int MOST_SNAPSHOTS = 16;

  private final Contract contract;
  private final Run run;
  private final Violation violation;
  private final RunWording wording;
  private final List<Request> evidence;
  private final @Nullable Call witness;
  private int snapshots;

  private record Timed(long order, TraceEvent event) {}

  PhaseBuilder(
      Contract contract, Run run, Violation violation, RunWording wording, List<Request> evidence) {
    this.contract = contract;
    this.run = run;
    this.violation = violation;
    this.wording = wording;
    this.evidence = evidence;
    this.witness = violation.witness();
  }

  /** The steps up to the one that shows the anomaly. */
  List<Phase> phases() {
    List<Step> steps = new Failure(run.scenario(), violation).trimmed().steps();
    List<Phase> phases = new ArrayList<>();
    for (int i = 0; i < steps.size(); i++) {
      Step step = steps.get(i);
      if (step instanceof Step.Race race) {
        phases.add(race(race));
      } else if (step instanceof Invoke invoke) {
        attempts(invoke, ALONE).forEach(events -> phases.add(phase(ALONE, events.stream())));
      } else {
        Stream<Integer> next =
            i + 1 < steps.size()
                ? steps.get(i + 1).invokes().stream().map(Invoke::id)
                : Stream.of(Call.CLOSING);
        phases.add(interlude(step, next.flatMap(id -> callsOf(id).stream()).toList()));
      }
    }
    if (witness != null && witness.step() == Call.CLOSING) {
      for (Call call : withoutRepeats(callsOf(Call.CLOSING))) {
        Invoke invoke = new Invoke(Call.CLOSING, call.client(), call.operation());
        phases.add(
            phase(ALONE, events(invoke, List.of(call), !call.equals(witness), ALONE).stream()));
      }
    }
    phases.removeIf(phase -> phase.events().isEmpty());
    return phases;
  }

  private Phase interlude(Step step, List<Call> next) {
    String text = "";
    if (step instanceof Step.Advance advance) {
      text = "the clock moves on by " + inParts(advance.by());
    } else if (step instanceof Step.Disrupt disrupt) {
      Integer client = disrupt.client();
      text =
          describe(
                  disrupt.fault(),
                  "the server" + (disrupt.server() == null ? "" : " " + disrupt.server()))
              + (client == null ? "" : " for client " + Explanation.letter(client) + " alone");
    }
    // It has no moment of its own, so it ends where the next call begins.
    List<TraceEvent.State> after =
        next.stream()
            .map(Call::start)
            .min(Comparator.comparingLong(Moment::order))
            .map(at -> statesAfter(new Moment(at.order() - 1, at.clock(), at.drift(), at.wall())))
            .orElse(List.of());
    return new Phase(
        ALONE,
        List.of(new TraceEvent(TraceEvent.Type.INTERLUDE, 0, text, "", false, false, after)));
  }

  /** Such as {@code 15m 551ms}, which is easier to hold against a ttl than one long number. */
  private static String inParts(Duration span) {
    Duration minutes = span.truncatedTo(ChronoUnit.MINUTES);
    return minutes.isZero() || minutes.equals(span)
        ? Show.duration(span)
        : Show.duration(minutes) + " " + Show.duration(span.minus(minutes));
  }

  private Phase race(Step.Race race) {
    Phase.Mode mode = race.mode() == Step.Mode.FREE ? Phase.Mode.FREE : Phase.Mode.GATED;
    return phase(
        mode,
        race.invokes().stream().flatMap(i -> attempts(i, mode).stream()).flatMap(List::stream));
  }

  private static Phase phase(Phase.Mode mode, Stream<Timed> events) {
    return new Phase(
        mode, events.sorted(Comparator.comparingLong(Timed::order)).map(Timed::event).toList());
  }

  /** The calls of a step. Of the wrong answer's own step, only those up to it. */
  private List<Call> callsOf(int step) {
    return wording.history().calls().stream()
        .filter(call -> call.step() == step)
        .filter(call -> witness == null || witness.step() != step || !witness.before(call))
        .toList();
  }

  /** A call that is made again and again with one result is shown once. */
  private List<Call> withoutRepeats(List<Call> calls) {
    Set<List<Object>> shown = new HashSet<>();
    Predicate<Call> isNew =
        call -> shown.add(List.of(call.client(), call.operation(), wording.result(call)));
    return calls.stream().filter(call -> isNew.test(call) || call.equals(witness)).toList();
  }

  /** A read that a fault hit is made again, and each attempt is a call of its own. */
  private List<List<Timed>> attempts(Invoke invoke, Phase.Mode mode) {
    List<Call> calls = callsOf(invoke.id());
    if (invoke.operation().type().writes()) {
      return calls.isEmpty() ? List.of() : List.of(events(invoke, calls, false, mode));
    }
    return withoutRepeats(calls).stream()
        .map(call -> events(invoke, List.of(call), !call.equals(calls.get(0)), mode))
        .toList();
  }

  private List<Timed> events(Invoke invoke, List<Call> calls, boolean extra, Phase.Mode mode) {
    Call last = calls.get(calls.size() - 1);
    boolean wrong = last.equals(witness);
    String text =
        invoke.calls().size() > 1
            ? invoke.operation().show() + " and " + (invoke.count() - 1) + " more like it"
            : last.operation().show();
    int client = invoke.client();
    boolean faulted =
        (invoke.strike() != null && !extra) || last.outcome() instanceof Outcome.Unknown;
    // With several servers, it matters which of them a plain call went to.
    boolean several = run.requests().stream().anyMatch(r -> !r.exchange().server().isEmpty());
    boolean detailed = mode == Phase.Mode.GATED || (mode == ALONE && (faulted || several));
    TraceEvent.Type type = extra ? TraceEvent.Type.EXTRA_CALL : TraceEvent.Type.CALL;
    List<Timed> events = new ArrayList<>();
    TraceEvent began = new TraceEvent(type, client, text, "", false, wrong, List.of());
    events.add(new Timed(calls.get(0).start().order(), began));
    List<Request> requests =
        run.requests().stream()
            .filter(
                request ->
                    calls.stream()
                        .anyMatch(call -> TracedRequest.isOf(call, request, wording.history())))
            .toList();
    Step.Strike strike = invoke.strike();
    addRequests(requests, !detailed, strike != null && strike.orderly(), events);
    String result = wording.result(last);
    boolean minor = detailed ? result.isEmpty() && !invoke.split() : mode == ALONE;
    TraceEvent ended =
        new TraceEvent(
            TraceEvent.Type.RETURN, client, "", result, minor, wrong, statesAfter(last.end()));
    events.add(new Timed(last.end().order(), ended));
    return events;
  }

  private void addRequests(
      List<Request> requests, boolean minor, boolean orderly, List<Timed> events) {
    for (int i = 0; i < requests.size(); i++) {
      Request request = requests.get(i);
      Fault fault = request.fault();
      boolean marked = evidence.contains(request);
      if (i < MOST_REQUESTS || fault != null || marked) {
        String text = wording.line(request.exchange().request());
        String reply = fault == null ? request.exchange().reply() : null;
        String shown = reply == null ? "" : wording.line(reply);
        TraceEvent.Type type =
            request.exchange().isStatement() ? TraceEvent.Type.STATEMENT : TraceEvent.Type.REQUEST;
        events.add(at(request, type, text, shown, minor, marked));
      } else if (i == MOST_REQUESTS) {
        String text = "... " + requests.size() + " requests in all";
        events.add(at(request, TraceEvent.Type.REQUEST, text, "", minor, false));
      }
      if (fault != null) {
        String ending =
            fault.drops() ? ", and the connection is " + (orderly ? "closed" : "reset") : "";
        Exchange struck = request.exchange();
        String what = describe(fault, struck.toProvider() ? "the " + struck.name() : "the server");
        events.add(at(request, TraceEvent.Type.FAULT, what + ending, "", false, false));
      }
    }
  }

  /** As many as are fit to read; none from the wrong answer on, since no state explains it. */
  private List<TraceEvent.State> statesAfter(Moment moment) {
    if (witness == null
        || moment.order() >= witness.end().order()
        || ++snapshots > MOST_SNAPSHOTS) {
      return List.of();
    }
    Map<Place, Set<PlaceContent>> possible =
        Checker.statesAfter(moment, contract, wording.history());
    if (!contract.memory().identifiesItems() && witness.operation().caller().session() != null) {
      possible.putIfAbsent(
          new Place(witness.operation().caller(), null), Set.of(PlaceContent.EMPTY));
    }
    possible.values().removeIf(Set::isEmpty);
    List<TraceEvent.State> shown = new ArrayList<>();
    possible.entrySet().stream()
        .limit(MOST_PLACES)
        .forEach(each -> shown.add(state(each.getKey(), each.getValue())));
    if (possible.size() > MOST_PLACES) {
      shown.add(
          new TraceEvent.State("and " + (possible.size() - MOST_PLACES) + " more", List.of()));
    }
    return shown;
  }

  private TraceEvent.State state(Place place, Set<PlaceContent> held) {
    String id = place.id();
    String name = Show.scope(place.scope()) + (id == null ? "" : ", " + Show.name(id));
    MemoryChecks memory = contract.memory().part(MemoryChecks.class);
    return new TraceEvent.State(name, WrongAnswer.fewOf(held.stream().map(memory::show)));
  }

  private static Timed at(
      Request request,
      TraceEvent.Type type,
      String text,
      String reply,
      boolean minor,
      boolean marked) {
    return new Timed(
        request.order(),
        new TraceEvent(type, request.client(), text, reply, minor, marked, List.of()));
  }

  private static String describe(Fault fault, String target) {
    return switch (fault) {
      case REOPEN -> "the layer is reopened";
      case RESTART -> target + " restarts";
      case KILL -> target + " is killed, and starts again";
      case DROP_REQUEST -> "that request is dropped";
      case DROP_REPLY -> "its reply is dropped";
      case REFUSE -> target + " refuses that request";
      case SLOW -> "its reply is slow to come";
      case CRASH -> "the client crashes before that request arrives";
      case UPGRADE_EMBEDDER -> "the embedder is upgraded";
      case UPGRADE_LAYER -> "the layer is upgraded from its old version";
    };
  }
}
