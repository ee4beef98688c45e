package dev.recallcheck.internal.sweep;

import dev.recallcheck.internal.UserThreads;
import dev.recallcheck.internal.gate.Exchange;
import dev.recallcheck.internal.generate.CaseDraft;
import dev.recallcheck.internal.generate.ScenarioTerms;
import dev.recallcheck.internal.generate.Subject;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType.Trait;
import dev.recallcheck.internal.run.Request;
import dev.recallcheck.internal.run.Run;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A call with a fault on one of its requests. If the layer goes on to send more, such as a retry or
 * a clean-up, the run shows them, and they meet faults and other clients in their turn.
 *
 * @param followed whether its run leads to more cases
 */
record FaultCase(Survey survey, Start start, Form form, Step.Strike strike, boolean followed)
    implements SmallCase {
  /** The likeliest to show a bug comes first. */
  private static final List<Fault> FAULTS =
      List.of(Fault.DROP_REPLY, Fault.REFUSE, Fault.DROP_REQUEST, Fault.CRASH);

  private static final int MOST_FAULTS = 4;

  /** A layer that has paused for this long may pause past the hang limit after one more fault. */
  private static final long SLOW_MILLIS = UserThreads.HANG_LIMIT.toMillis() / 4;

  static List<SmallCase> all(Survey survey) {
    StruckCases struck = new StruckCases(survey);
    List<Form> forms = new ArrayList<>(Form.writesFirst(survey.terms));
    forms.addAll(survey.inParts());
    for (Form form : forms) {
      for (Start start : starts(survey, form)) {
        for (Step.Strike strike : strikes(survey.terms, survey.requests(form, start), 0)) {
          struck.add(form, start, strike, new FaultCase(survey, start, form, strike, true));
        }
      }
    }
    List<SmallCase> cases = new ArrayList<>(struck.list());
    cases.addAll(slow(survey, forms));
    for (Form form : forms) {
      if (form.isStaple() && survey.terms.faults().contains(Fault.CRASH)) {
        // A crash before anything is written shows what a layer has only in its process.
        cases.add(
            new FaultCase(survey, Start.UNREAD, form, new Step.Strike(Fault.CRASH, 1), false));
      }
    }
    return cases;
  }

  /**
   * Each takes seconds, so a write and a read stand for all at each model. They are those that ask
   * it most often, since a layer may carry on with the later answers.
   */
  private static List<SmallCase> slow(Survey survey, List<Form> forms) {
    Map<List<Object>, SmallCase> cases = new LinkedHashMap<>();
    Map<List<Object>, Integer> most = new HashMap<>();
    for (Form form : survey.terms.faults().contains(Fault.SLOW) ? forms : List.<Form>of()) {
      for (Start start : List.of(Start.UNREAD, Start.FULL)) {
        List<Exchange> sent = survey.requests(form, start);
        List<String> path = survey.path(form, start);
        for (int at = 0; at < sent.size(); at++) {
          List<Object> kind = List.of(path.get(at), form.type().writes());
          int times = Math.min(2, Collections.frequency(path, path.get(at)));
          if (sent.get(at).delayable() && times > most.getOrDefault(kind, 0)) {
            most.put(kind, times);
            cases.put(
                kind,
                new FaultCase(survey, start, form, new Step.Strike(Fault.SLOW, at + 1), false));
          }
        }
      }
    }
    return List.copyOf(cases.values());
  }

  /** One for each path of the call. Half a write shows best against a warm cache, or at an edge. */
  private static List<Start> starts(Survey survey, Form form) {
    List<Start> all = new ArrayList<>(Start.usual(survey.terms));
    all.add(0, form.type().writes() ? Start.READ : Start.UNREAD);
    all.add(Start.NEW);
    Set<List<String>> paths = new HashSet<>();
    Predicate<Start> atEdge =
        start ->
            form.isStaple()
                && (start == Start.EMPTY || start == Start.FULL)
                && survey.requests(form, start).size() > 1;
    return all.stream()
        .filter(start -> paths.add(survey.path(form, start)) || atEdge.test(start))
        .toList();
  }

  /** Each chosen fault on each request from this index on, if it can have an effect of its own. */
  static List<Step.Strike> strikes(ScenarioTerms terms, List<Exchange> sent, int from) {
    List<Step.Strike> strikes = new ArrayList<>();
    for (int later : Requests.telling(sent.subList(from, sent.size()))) {
      int at = from + later;
      List<Fault> faults = new ArrayList<>(FAULTS);
      faults.retainAll(terms.faults());
      if (!sent.get(at).refusable()) {
        faults.remove(Fault.REFUSE);
      }
      if (at == from || sent.get(at - 1).reads()) {
        // It would leave the same as a crash, or a first fault, one request earlier.
        faults.remove(Fault.CRASH);
      }
      if (sent.get(at).reads() && faults.contains(Fault.DROP_REPLY)) {
        // Neither the layer nor the data can tell the two apart.
        faults.remove(Fault.DROP_REQUEST);
      }
      faults.forEach(fault -> strikes.add(new Step.Strike(fault, at + 1)));
    }
    strikes.sort(Comparator.comparing(strike -> FAULTS.indexOf(strike.fault())));
    return strikes;
  }

  @Override
  public boolean comesFirst() {
    return start == Start.NEW;
  }

  @Override
  public FollowUps write(CaseDraft draft) {
    Subject alice = draft.alice();
    start.prepare(alice, draft);
    Step.Invoke call = form.invoke(0, alice, draft).withStrike(strike);
    draft.add(call).call(1, draft.overview(alice)).readBack(0, alice);
    // A caller tries again, which an earlier half may stand in the way of. Where the store chooses
    // the ids, the two would be told apart by nothing.
    boolean again =
        form.type().writes() && form.count() == 1 && !draft.terms.contract().storeChoosesIds();
    draft.call(again ? call.operation() : draft.write(alice));
    return followed ? run -> followUps(call.id(), run) : FollowUps.NONE;
  }

  private List<SmallCase> followUps(int step, Run run) {
    List<Request> requests = Requests.of(step, run);
    long hits = requests.stream().filter(request -> request.fault() != null).count();
    boolean resent = Requests.resent(requests);
    if (hits == 0 || strike.fault() == Fault.CRASH) {
      return List.of();
    }
    List<Exchange> sent = Requests.exchanges(requests);
    int response = Requests.response(requests);
    boolean responds = response < sent.size();
    List<SmallCase> next = new ArrayList<>();
    boolean atServer = !sent.get(response - 1).toProvider();
    if (strike.then() == null
        && strike.fault().drops()
        && !strike.orderly()
        && !resent
        && atServer) {
      // Some clients send a request again only after a close in good order.
      Step.Strike orderly = new Step.Strike(strike.fault(), strike.request(), true);
      next.add(with(orderly, !responds));
    }
    if (responds && strike.then() == null && survey.terms.gated()) {
      besideOthers(sent, response, resent, next);
    }
    if (responds && hits < MOST_FAULTS && !tookLong(step, run)) {
      moreFaults(sent, response, resent, next);
    }
    return next;
  }

  private void moreFaults(List<Exchange> sent, int response, boolean resent, List<SmallCase> next) {
    for (Step.Strike more : strikes(survey.terms, sent, response)) {
      String shape = sent.get(more.request() - 1).shape();
      boolean lasts =
          more.fault() == strike.fault() && shape.equals(sent.get(response - 1).shape());
      // Once the request has gone through, the call's usual ones have had their faults already.
      boolean usual = resent && survey.path(form, start).contains(shape);
      if (lasts && (!resent || more.request() == response + 1)) {
        // Only a fault that lasts goes on past the second, until the layer runs out of retries.
        next.add(with(strike.followedBy(more), true));
      } else if (!usual && strike.then() == null) {
        next.add(with(strike.followedBy(more), false));
      }
    }
  }

  private FaultCase with(Step.Strike other, boolean isFollowed) {
    return new FaultCase(survey, start, form, other, isFollowed);
  }

  private static boolean tookLong(int step, Run run) {
    return run.history().calls().stream()
        .anyMatch(
            call -> call.step() == step && call.end().wall() - call.start().wall() > SLOW_MILLIS);
  }

  private void besideOthers(
      List<Exchange> sent, int response, boolean resent, List<SmallCase> next) {
    // Between a request and its repeat, a lost reply shows all that a lost request does.
    boolean shownElsewhere =
        resent
            && strike.fault() == Fault.DROP_REQUEST
            && survey.terms.faults().contains(Fault.DROP_REPLY);
    if (!survey.terms.contract().concurrentCalls()
        || shownElsewhere
        || !Requests.mayWrite(sent.subList(response, sent.size()))) {
      return;
    }
    boolean wrote = Requests.mayWrite(sent.subList(0, response - 1));
    boolean landed = strike.fault() == Fault.DROP_REPLY && !sent.get(response - 1).reads();
    boolean cleansUp =
        !resent && !sent.get(response).shape().equals(sent.get(response - 1).shape());
    for (Form other : Form.writes(survey.terms)) {
      if ((landed || (wrote && !resent))
          && (other.isStaple() || other.equals(form) || other.isFirstThat(Trait.CLEARS))) {
        next.add(SmallCase.of(draft -> passedBy(other, response, draft)));
      }
      if (other.isStaple()) {
        // The call may go on without a guard that it has lost with its connection.
        Requests.beforeWrites(sent, response + 1)
            .forEach(moves -> next.add(SmallCase.of(draft -> passedBy(other, moves, draft))));
      }
      if (other.isStaple() && cleansUp && !wrote) {
        Requests.telling(survey.requests(other, start)).stream()
            .filter(moves -> moves > 0)
            .forEach(moves -> next.add(SmallCase.of(draft -> passing(other, moves, draft))));
      }
    }
  }

  /** Another client writes while the layer responds to the fault, and sees where it stands. */
  private void passedBy(Form other, int moves, CaseDraft draft) {
    Subject alice = draft.alice();
    start.prepare(alice, draft);
    Step.Invoke struck = form.invoke(0, alice, draft).withStrike(strike);
    Operation write = other.isStaple() ? draft.write(alice) : other.on(alice, draft);
    List<Operation> passing = List.of(draft.overview(alice), write, draft.overview(alice));
    hold(struck, moves, passing.stream().map(each -> draft.invoke(1, each)).toList(), draft);
  }

  /** Its clean-up may undo a guard that is another call's, and so let a third one in. */
  private void passing(Form other, int moves, CaseDraft draft) {
    Subject alice = draft.alice();
    start.prepare(alice, draft);
    Step.Invoke held = other.invoke(0, alice, draft);
    Step.Invoke struck = form.invoke(1, alice, draft).withStrike(strike);
    hold(held, moves, List.of(struck, other.invoke(1, alice, draft)), draft);
  }

  private static void hold(Step.Invoke held, int moves, List<Step.Invoke> others, CaseDraft draft) {
    List<Integer> schedule = new ArrayList<>(Collections.nCopies(moves, held.id()));
    schedule.add(others.get(0).id());
    draft.race(Stream.concat(Stream.of(held), others.stream()).toList(), schedule);
  }
}
