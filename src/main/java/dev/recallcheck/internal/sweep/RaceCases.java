package dev.recallcheck.internal.sweep;

import dev.recallcheck.internal.gate.Exchange;
import dev.recallcheck.internal.generate.CaseDraft;
import dev.recallcheck.internal.generate.ScenarioTerms;
import dev.recallcheck.internal.generate.Subject;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.OperationType.Trait;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Lists the pairs of calls to race. */
final class RaceCases {

  private final Survey survey;
  private final ScenarioTerms terms;
  private final CaseDraft sample;
  private final List<Form> forms;
  private final Set<List<Object>> paths = new HashSet<>();
  private final List<SmallCase> cases = new ArrayList<>();

  private RaceCases(Survey survey) {
    this.survey = survey;
    this.terms = survey.terms;
    this.sample = new CaseDraft(terms, CaseDraft.ALONE);
    this.forms = Form.writesFirst(terms);
  }

  static List<SmallCase> of(Survey survey) {
    RaceCases races = new RaceCases(survey);
    // A read that writes fills a cache, and a write that passes it is the usual way to go stale.
    for (Form read : races.forms) {
      if (!read.type().writes() && races.mayWrite(read, Start.UNREAD)) {
        Form.writes(survey.terms).forEach(write -> races.onOneItem(Start.UNREAD, read, write));
      }
    }
    List<Form> specials = Form.special(survey.terms);
    for (Form special : specials) {
      Stream.concat(races.forms.stream(), Stream.of(special))
          .forEach(rival -> races.add(Start.UNREAD, special, rival, CaseDraft::alice));
      races.add(Start.UNREAD, special, special, CaseDraft::bob);
    }
    // A call that is not guarded shows it best beside itself.
    races.forms.forEach(form -> races.onOneItem(Start.UNREAD, form, form));
    for (Start start : Start.usual(survey.terms)) {
      races.forms.forEach(
          held -> races.forms.forEach(rival -> races.onOneItem(start, held, rival)));
    }
    races.forms.forEach(held -> races.forms.forEach(rival -> races.elsewhere(held, rival)));
    List<Form> large = new ArrayList<>(survey.inParts());
    large.removeAll(specials);
    for (Form held : large) {
      races.forms.stream()
          .filter(rival -> rival.isStaple() || rival.isFirstThat(Trait.SHOWS_ALL))
          .forEach(rival -> races.add(Start.UNREAD, held, rival, CaseDraft::alice));
    }
    return races.cases;
  }

  private void onOneItem(Start start, Form held, Form rival) {
    boolean bothAdd = held.type().has(Trait.ADDS) && rival.type().has(Trait.ADDS);
    boolean ownPath =
        paths.add(List.of(held, survey.path(held, start), rival, survey.path(rival, start)));
    // The first item and the last that fits are special even to a layer that sends the same.
    boolean atEdge =
        (start == Start.EMPTY || start == Start.FULL)
            && (bothAdd || (held.isStaple() && rival.type().writes()));
    if (ownPath || atEdge) {
      add(start, held, rival, CaseDraft::alice);
    }
  }

  /** Calls on other items and of other users may share a counter, an index or a field. */
  private void elsewhere(Form held, Form rival) {
    if (rival.isStaple() || rival.equals(held) || rival.isFirstThat(Trait.CLEARS)) {
      add(Start.UNREAD, held, rival, CaseDraft::sibling);
      add(Start.UNREAD, held, rival, CaseDraft::bob);
    }
    if ((held.type().spansSessions() && rival.isStaple())
        || (held.isStaple() && rival.type().spansSessions())) {
      // The staple opens a session that the other call has not heard of.
      add(
          held.type().spansSessions() ? Start.BESIDE : Start.EMPTY,
          held,
          rival,
          CaseDraft::sibling);
    }
    if (held.isStaple() && rival.isStaple()) {
      for (Start start : List.of(Start.EMPTY, Start.NEW)) {
        add(start, held, rival, CaseDraft::sibling);
        add(start, held, rival, CaseDraft::bob);
      }
      add(Start.NEW, held, rival, CaseDraft::alice);
    }
    boolean pages = held.isFirstThat(Trait.SHOWS_ALL) || held.isFirstThat(Trait.CLEARS);
    if (pages && rival.isFirstThat(Trait.EVICTS)) {
      add(Start.MANY, held, rival, CaseDraft::alice);
    }
  }

  private void add(Start start, Form held, Form rival, Function<CaseDraft, Subject> whose) {
    if (!mayOverlap(whose) || !(survey.shared || mayWrite(held, start) || mayWrite(rival, start))) {
      return;
    }
    List<Exchange> sent = survey.requests(held, start);

    RaceCase.Pair pair = new RaceCase.Pair(survey, start, held, rival, whose);
    // A call of one request cannot be preempted, but each write is still seen beside the staple.
    boolean usual = start == Start.UNREAD && (!terms.gated() || (rival.isStaple() && isOwn(whose)));
    // Between instances, nothing comes of holding a call that has only asked a model.
    int unnoticed = survey.shared ? 0 : (int) sent.stream().takeWhile(Exchange::toProvider).count();
    if ((terms.gated() && pair.requests() - unnoticed > 1) || usual) {
      cases.add(
          new RaceCase(pair, new RaceCase.Hold(unnoticed + 1, false), RaceCase.Passing.WHOLE));
    }
    for (int moves : heldInTheProcess(held, usual, sent)) {
      cases.add(new RaceCase(pair, new RaceCase.Hold(moves, true), RaceCase.Passing.WHOLE));
    }
  }

  /**
   * The moves of a split call after which it has not yet sent its first request, or not yet been
   * given a reply. On one instance a rival can then change what the call has in hand. Between
   * instances that leaves only a read, which may keep its answer past the news that it is stale.
   */
  private List<Integer> heldInTheProcess(Form held, boolean usual, List<Exchange> sent) {
    if (sent.isEmpty()) {
      return List.of();
    }
    if (survey.shared) {
      return Stream.concat(Stream.of(1), Requests.telling(sent).stream().map(at -> 2 * at + 2))
          .toList();
    }
    return !held.type().writes() && usual ? List.of(2 * sent.size()) : List.of();
  }

  private boolean mayWrite(Form form, Start start) {
    return form.type().writes() || Requests.mayWrite(survey.requests(form, start));
  }

  private boolean isOwn(Function<CaseDraft, Subject> whose) {
    return whose.apply(sample).equals(sample.alice());
  }

  private boolean mayOverlap(Function<CaseDraft, Subject> whose) {
    Contract contract = terms.contract();

    return contract.concurrentCalls()
        || !contract
            .scope(sample.alice().caller())
            .equals(contract.scope(whose.apply(sample).caller()));
  }
}
