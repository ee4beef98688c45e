package dev.recallcheck.internal.sweep;

import dev.recallcheck.internal.gate.Exchange;
import dev.recallcheck.internal.generate.CaseDraft;
import dev.recallcheck.internal.generate.ScenarioTerms;
import dev.recallcheck.internal.generate.Subject;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.OperationType.Trait;
import dev.recallcheck.internal.run.Request;
import dev.recallcheck.internal.scenario.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Two calls under one schedule: the first is held after some moves, and the second passes it.
 *
 * <p>The other schedules with at most two preemptions follow from the run, since only that shows
 * what the second call sends in the middle of the first. A schedule is left out if it differs from
 * another only in the order of requests that commute.
 */
record RaceCase(Pair pair, Hold hold, Passing passing) implements SmallCase {
  /**
   * The two calls, and where they begin.
   *
   * @param whose gives the subject of the rival; that of the held call is alice
   */
  record Pair(
      Survey survey, Start start, Form held, Form rival, Function<CaseDraft, Subject> whose) {
    /** How many requests of a call over many items are each followed by a preemption. */
    private static final int FIRST_PAGES = 4;

    /** Brings both subjects to the start, and gives the rival's. */
    Subject prepare(CaseDraft draft) {
      Subject other = whose.apply(draft);
      Stream.of(draft.alice(), other).distinct().forEach(subject -> start.prepare(subject, draft));
      return other;
    }

    /** How many the held call makes when it is left alone. */
    int requests() {
      return start == Start.MANY ? FIRST_PAGES : survey.requests(held, start).size();
    }
  }

  /** After how many moves the first call is held. If it is split, its replies are moves too. */
  record Hold(int moves, boolean split) {}

  /**
   * What happens meanwhile.
   *
   * @param moves after how many the rival is held in its turn; 0 if it runs to its end
   * @param third a call that the rival's client makes next
   */
  record Passing(int moves, @Nullable BiFunction<CaseDraft, Subject, Operation> third) {
    static final Passing WHOLE = new Passing(0, null);
  }

  @Override
  public boolean comesFirst() {
    return pair.start == Start.NEW;
  }

  @Override
  public FollowUps write(CaseDraft draft) {
    Subject own = draft.alice();
    Subject other = pair.prepare(draft);
    Step.Invoke held = pair.held.invoke(0, own, draft).withSplit(hold.split);
    Step.Invoke rival = pair.rival.invoke(1, other, draft);
    List<Step.Invoke> calls = new ArrayList<>(List.of(held, rival));
    if (passing.third != null) {
      calls.add(draft.invoke(1, passing.third.apply(draft, other)));
    }
    List<Integer> schedule = new ArrayList<>(Collections.nCopies(hold.moves, held.id()));
    if (passing.moves == 0) {
      schedule.addAll(Collections.nCopies(movesToEnd(pair.rival, 0), rival.id()));
    } else {
      schedule.addAll(Collections.nCopies(passing.moves, rival.id()));
      schedule.addAll(Collections.nCopies(movesToEnd(pair.held, hold.moves), held.id()));
    }
    draft.race(calls, schedule);
    eraseAgain(own, other, draft);
    letExpire(own, draft);

    return hold.split || !passing.equals(Passing.WHOLE)
        ? FollowUps.NONE
        : run -> followUps(Requests.of(held.id(), run), Requests.of(rival.id(), run));
  }

  /**
   * How many more moves to schedule so that a call runs to its end. Past the schedule it carries on
   * by itself, until it repeats a request and so seems to wait. No more are scheduled than it
   * repeats when alone, since a call that does wait would pause before each.
   */
  private int movesToEnd(Form form, int made) {
    List<String> sent =
        pair.survey.requests(form, pair.start).stream()
            .map(each -> each.name() + each.values())
            .toList();
    return new HashSet<>(sent).size() < sent.size() ? Math.max(1, sent.size() - made) : 1;
  }

  /** A session that slips past one erasure may be out of sight of all later ones. */
  private void eraseAgain(Subject own, Subject other, CaseDraft draft) {
    Stream.of(pair.held, pair.rival)
        .filter(form -> form.type().spansSessions() && form.type().writes())
        .findFirst()
        .ifPresent(
            erasure -> draft.readBack(0, own).readBack(0, other).call(erasure.on(own, draft)));
  }

  /** Two writes may together leave data without its expiry. */
  private void letExpire(Subject subject, CaseDraft draft) {
    if (draft.terms.contract().expiry() != null
        && draft.terms.clock() == ScenarioTerms.ClockMoves.FREE) {
      draft.readBack(0, subject).readBack(1, subject).outliveTheTtl();
    }
  }

  private List<SmallCase> followUps(List<Request> ofHeld, List<Request> ofRival) {
    if (ofHeld.size() <= hold.moves) {
      return List.of();
    }
    long resumed = ofHeld.get(hold.moves).order();
    List<Exchange> held = Requests.exchanges(ofHeld);
    List<Exchange> passed =
        Requests.exchanges(ofRival.stream().filter(each -> each.order() < resumed).toList());
    List<Exchange> before = held.subList(0, hold.moves);
    List<Exchange> after = held.subList(hold.moves, held.size());

    List<SmallCase> next = new ArrayList<>();
    nextHold(held, passed)
        .ifPresent(moves -> next.add(new RaceCase(pair, new Hold(moves, false), Passing.WHOLE)));
    // A rival that had to wait has not passed, and one without a conflict might have come first.
    if (passed.size() == ofRival.size() && conflict(before, passed)) {
      ways(before, passed, after).forEach(way -> next.add(new RaceCase(pair, hold, way)));
    }
    if (passed.size() < ofRival.size() && pair.held.isStaple() && pair.rival.isStaple()) {
      List<Exchange> rest = Requests.exchanges(ofRival.subList(passed.size(), ofRival.size()));
      for (int moves : Requests.beforeWrites(rest, 1)) {
        List<Integer> turns = List.of(hold.moves, Math.max(1, passed.size()), after.size(), moves);
        next.add(SmallCase.of(draft -> handOver(turns, draft)));
      }
    }
    return next;
  }

  /**
   * The first later hold that can differ from this one. If the rival has led the held call down
   * another path, this run says nothing of the requests that it makes when left alone.
   */
  private Optional<Integer> nextHold(List<Exchange> held, List<Exchange> passed) {
    List<Exchange> alone = pair.survey.requests(pair.held, pair.start);
    boolean cutShort = held.size() < alone.size();
    return Requests.telling(cutShort ? alone : held).stream()
        .filter(moves -> moves > hold.moves && moves < pair.requests())
        .filter(moves -> cutShort || conflict(held.subList(hold.moves, moves), passed))
        .findFirst();
  }

  /** A rival that has waited for a guard and then got it must keep a third call out in its turn. */
  private void handOver(List<Integer> turns, CaseDraft draft) {
    Subject own = draft.alice();
    Subject other = pair.prepare(draft);
    List<Step.Invoke> calls =
        List.of(
            pair.held.invoke(0, own, draft),
            pair.rival.invoke(1, other, draft),
            pair.held.invoke(0, own, draft));
    List<Integer> schedule = new ArrayList<>();
    for (int turn = 0; turn < turns.size(); turn++) {
      schedule.addAll(Collections.nCopies(turns.get(turn), calls.get(turn % 2).id()));
    }
    schedule.add(calls.get(2).id());
    draft.race(calls, schedule);
  }

  private List<Passing> ways(List<Exchange> before, List<Exchange> passed, List<Exchange> after) {
    List<Passing> ways = new ArrayList<>();
    for (int moves : Requests.telling(passed)) {
      if (conflict(passed.subList(0, moves), after)
          && conflict(passed.subList(moves, moves + 1), after)) {
        ways.add(new Passing(moves, null));
      }
    }
    OperationType rival = pair.rival.type();
    if (rival.writes() && Requests.mayWrite(before)) {
      // Only a read in between shows that the held call has had an effect, and will have another.
      ways.add(new Passing(0, CaseDraft::overview));
    }
    if (rival.writes() && !rival.has(Trait.ADDS)) {
      // A write may bring back the count or the version that the held call has read.
      ways.add(new Passing(0, CaseDraft::write));
    }
    return ways;
  }

  /** On one instance no two moves surely commute, since the code between requests shares state. */
  private boolean conflict(List<Exchange> some, List<Exchange> others) {
    return some.stream()
        .anyMatch(one -> pair.survey.shared || !others.stream().allMatch(one::commutesWith));
  }
}
