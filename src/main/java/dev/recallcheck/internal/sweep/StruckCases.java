package dev.recallcheck.internal.sweep;

import dev.recallcheck.internal.generate.CaseDraft;
import dev.recallcheck.internal.run.Request;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Collects cases with a fault, and lets the first stand for all in which it falls on the same
 * request of the same operation. A client may pause for seconds after each fault, so one response
 * is not explored anew from every start and in every form.
 */
final class StruckCases {
  private final Survey survey;
  private final Map<List<Object>, List<SmallCase>> byRequest = new LinkedHashMap<>();
  private final Set<List<Object>> paths = new HashSet<>();

  /** What a write does when it lands twice may show only on one path, so each path is tried. */
  private final Set<SmallCase> mayLandTwice = Collections.newSetFromMap(new IdentityHashMap<>());

  /**
   * The others follow it, unless the client only sends the request again, as it does anywhere.
   *
   * @param evenIfResent those that follow it then too
   */
  private record First(
      SmallCase small, @Override List<SmallCase> parts, Set<SmallCase> evenIfResent)
      implements SmallCase {
    @Override
    public boolean comesFirst() {
      return small.comesFirst();
    }

    @Override
    public FollowUps write(CaseDraft draft) {
      FollowUps own = small.write(draft);
      int step = struckStep(draft);
      return run -> {
        List<Request> sent = Requests.of(step, run);
        List<SmallCase> next = new ArrayList<>(own.of(run));
        parts.stream()
            .filter(part -> !Requests.resent(sent) || evenIfResent.contains(part))
            .forEach(part -> next.add(new Other(part, sent)));
        return next;
      };
    }
  }

  /** It leads to more cases only if the layer responds otherwise than to the first. */
  private record Other(SmallCase small, List<Request> explored) implements SmallCase {
    @Override
    public boolean comesFirst() {
      return small.comesFirst();
    }

    @Override
    public FollowUps write(CaseDraft draft) {
      FollowUps own = small.write(draft);
      int step = struckStep(draft);
      return run -> isExplored(Requests.of(step, run)) ? List.of() : own.of(run);
    }

    private boolean isExplored(List<Request> sent) {
      return Requests.resent(sent)
          ? Requests.resent(explored)
          : shapes(explored).containsAll(shapes(sent));
    }
  }

  StruckCases(Survey survey) {
    this.survey = survey;
  }

  void add(Form form, Start start, Step.Strike strike, SmallCase small) {
    List<String> path = survey.path(form, start);
    String shape = path.get(strike.request() - 1);
    int nth = Collections.frequency(path.subList(0, strike.request()), shape);
    List<Object> request = List.of(form.type(), shape, nth, strike.fault());
    byRequest.computeIfAbsent(request, key -> new ArrayList<>()).add(small);

    boolean lands =
        strike.fault() == Fault.DROP_REPLY
            && !survey.requests(form, start).get(strike.request() - 1).reads();
    if (lands && paths.add(List.of(request, Set.copyOf(path)))) {
      mayLandTwice.add(small);
    }
  }

  List<SmallCase> list() {
    return byRequest.values().stream()
        .<SmallCase>map(all -> new First(all.get(0), all.subList(1, all.size()), mayLandTwice))
        .toList();
  }

  private static int struckStep(CaseDraft draft) {
    return draft.scenario().invokes().stream()
        .filter(invoke -> invoke.strike() != null)
        .findFirst()
        .orElseThrow()
        .id();
  }

  private static List<String> shapes(List<Request> sent) {
    return sent.stream().map(request -> request.exchange().shape()).toList();
  }
}
