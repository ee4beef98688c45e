package dev.recallcheck.internal.explain;

import dev.recallcheck.internal.check.Verdict.Violation;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Moment;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.model.Show;
import dev.recallcheck.internal.run.Request;
import dev.recallcheck.internal.run.Run;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.scenario.Step.Invoke;
import dev.recallcheck.internal.shrink.Failure;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/** Puts the calls, requests and faults of a failing run in order. */
final class Narration {
  private static final int MOST_REQUESTS = 12;

  private final Run run;
  private final Violation violation;
  private final Wording wording;
  private final List<Request> evidence;
  private final States states;

  private record Timed(long order, Event event) {}

  Narration(
      Contract contract, Run run, Violation violation, Wording wording, List<Request> evidence) {
    this.run = run;
    this.violation = violation;
    this.wording = wording;
    this.evidence = evidence;
    this.states = new States(contract, wording.history(), violation.witness());
  }

  /** The steps up to the one that shows the anomaly. */
  List<Phase> phases() {
    List<Step> steps = new ArrayList<>(new Failure(run.scenario(), violation).trimmed().steps());
    Call witness = violation.witness();
    if (witness != null && witness.step() == Call.CLOSING) {
      steps.add(new Invoke(Call.CLOSING, witness.client(), witness.operation()));
    }
    List<Phase> phases = new ArrayList<>();
    for (int i = 0; i < steps.size(); i++) {
      Step step = steps.get(i);
      List<Invoke> next = i + 1 < steps.size() ? steps.get(i + 1).invokes() : List.of();
      phases.add(step.invokes().isEmpty() ? interlude(step, next) : calls(step));
    }
    phases.removeIf(phase -> phase.events().isEmpty());
    return phases;
  }

  private Phase interlude(Step step, List<Invoke> next) {
    String text = "";
    if (step instanceof Step.Advance advance) {
      text = "the clock moves on by " + Show.duration(advance.by());
    } else if (step instanceof Step.Disrupt disrupt) {
      Integer client = disrupt.client();
      text =
          describe(disrupt.fault())
              + (client == null ? "" : " for client " + Explanation.letter(client) + " alone");
    }
    // It has no moment of its own, so it ends where the next call begins.
    List<Event.State> after =
        next.stream()
            .flatMap(invoke -> callsOf(invoke).stream().map(Call::start))
            .min(Comparator.comparingLong(Moment::order))
            .map(at -> states.after(new Moment(at.order() - 1, at.clock(), at.drift(), at.wall())))
            .orElse(List.of());
    return new Phase(
        Phase.Mode.ALONE,
        List.of(new Event(Event.Type.INTERLUDE, 0, text, "", false, false, after)));
  }

  private Phase calls(Step step) {
    Phase.Mode mode =
        step instanceof Step.Race race
            ? race.mode() == Step.Mode.FREE ? Phase.Mode.FREE : Phase.Mode.GATED
            : Phase.Mode.ALONE;
    return new Phase(
        mode,
        step.invokes().stream()
            .flatMap(invoke -> events(invoke, mode).stream())
            .sorted(Comparator.comparingLong(Timed::order))
            .map(Timed::event)
            .toList());
  }

  private List<Call> callsOf(Invoke invoke) {
    return wording.history().calls().stream()
        .filter(call -> call.step() == invoke.id())
        .filter(call -> call.step() != Call.CLOSING || call.equals(violation.witness()))
        .toList();
  }

  private List<Timed> events(Invoke invoke, Phase.Mode mode) {
    List<Call> calls = callsOf(invoke);
    if (calls.isEmpty()) {
      return List.of();
    }
    Call witness = violation.witness();
    boolean wrong = witness != null && witness.step() == invoke.id();
    Call last = wrong ? Objects.requireNonNull(witness) : calls.get(calls.size() - 1);
    String text =
        invoke.calls().size() > 1
            ? Show.operation(invoke.operation()) + " and " + (invoke.count() - 1) + " more like it"
            : Show.operation(last.operation());
    int client = invoke.client();
    boolean detailed =
        mode == Phase.Mode.GATED || (mode == Phase.Mode.ALONE && invoke.strike() != null);
    List<Timed> events = new ArrayList<>();
    events.add(
        new Timed(
            calls.get(0).start().order(),
            new Event(Event.Type.CALL, client, text, "", false, wrong, List.of())));
    List<Request> requests =
        run.requests().stream()
            .filter(request -> calls.stream().anyMatch(call -> Access.isOf(call, request)))
            .filter(request -> request.order() <= last.end().order())
            .toList();
    addRequests(requests, !detailed, events);
    String result = result(last);
    boolean minor = detailed ? result.isEmpty() && !invoke.split() : mode == Phase.Mode.ALONE;
    events.add(
        new Timed(
            last.end().order(),
            new Event(
                Event.Type.RETURN, client, "", result, minor, wrong, states.after(last.end()))));
    return events;
  }

  private void addRequests(List<Request> requests, boolean minor, List<Timed> events) {
    for (int i = 0; i < requests.size(); i++) {
      Request request = requests.get(i);
      Fault fault = request.fault();
      boolean marked = evidence.contains(request);
      if (i < MOST_REQUESTS || fault != null || marked) {
        String text = wording.line(request.exchange().request());
        String reply = fault == null ? request.exchange().reply() : null;
        String shown = reply == null ? "" : wording.line(reply);
        events.add(at(request, Event.Type.REQUEST, text, shown, minor, marked));
      } else if (i == MOST_REQUESTS) {
        String text = "... " + requests.size() + " requests in all";
        events.add(at(request, Event.Type.REQUEST, text, "", minor, false));
      }
      if (fault != null) {
        events.add(at(request, Event.Type.FAULT, describe(fault), "", false, false));
      }
    }
  }

  private static Timed at(
      Request request, Event.Type type, String text, String reply, boolean minor, boolean marked) {
    return new Timed(
        request.order(), new Event(type, request.client(), text, reply, minor, marked, List.of()));
  }

  /** How a call ended; empty if it returned nothing. */
  static String result(Call call) {
    Outcome outcome = call.outcome();
    if (outcome instanceof Outcome.Ok ok) {
      return Show.answer(call.kind(), ok.answer());
    }
    if (outcome instanceof Outcome.Unknown) {
      return "unknown";
    }
    return outcome instanceof Outcome.Hung
        ? "never ends"
        : outcome instanceof Outcome.Threw ? "throws" : "rejected";
  }

  private static String describe(Fault fault) {
    return switch (fault) {
      case REOPEN -> "the layer is reopened";
      case RESTART -> "the server restarts";
      case KILL -> "the server is killed, and starts again";
      case DROP_REQUEST -> "that request is dropped";
      case DROP_REPLY -> "its reply is dropped";
      case REFUSE -> "the server refuses that request";
      case CRASH -> "the client crashes before that request arrives";
      case UPGRADE_EMBEDDER -> "the embedder is upgraded";
      case UPGRADE_LAYER -> "the layer is upgraded from its old version";
    };
  }
}
