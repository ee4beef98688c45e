package dev.recallcheck.internal.sweep;

import dev.recallcheck.internal.generate.CaseDraft;
import dev.recallcheck.internal.run.Run;
import dev.recallcheck.internal.scenario.Step;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Collects cases with a fault, and lets the first stand for all in which it falls on the same
 * request of the same path. A client may pause for seconds after each fault, so one response is not
 * explored anew from every start and in every form.
 */
final class StruckCases {
  private final Survey survey;
  private final Map<List<Object>, List<SmallCase>> byRequest = new LinkedHashMap<>();

  /** The others follow it, unless the client only sends the request again, as it does anywhere. */
  private record First(SmallCase small, @Override List<SmallCase> parts) implements SmallCase {
    @Override
    public boolean comesFirst() {
      return small.comesFirst();
    }

    @Override
    public FollowUps write(CaseDraft draft) {
      FollowUps own = small.write(draft);
      int step = struckStep(draft);
      return run -> {
        List<SmallCase> next = new ArrayList<>(own.of(run));
        if (!Requests.resent(Requests.of(step, run))) {
          parts.forEach(part -> next.add(new Other(part, shapes(step, run))));
        }
        return next;
      };
    }
  }

  /** It leads to more cases only if the layer responds otherwise than to the first. */
  private record Other(SmallCase small, List<String> explored) implements SmallCase {
    @Override
    public boolean comesFirst() {
      return small.comesFirst();
    }

    @Override
    public FollowUps write(CaseDraft draft) {
      FollowUps own = small.write(draft);
      int step = struckStep(draft);
      return run -> shapes(step, run).equals(explored) ? List.of() : own.of(run);
    }
  }

  StruckCases(Survey survey) {
    this.survey = survey;
  }

  void add(Form form, Start start, Step.Strike strike, SmallCase small) {
    List<Object> request = List.of(form.type(), survey.path(form, start), strike);
    byRequest.computeIfAbsent(request, key -> new ArrayList<>()).add(small);
  }

  List<SmallCase> list() {
    return byRequest.values().stream()
        .<SmallCase>map(alike -> new First(alike.get(0), alike.subList(1, alike.size())))
        .toList();
  }

  private static int struckStep(CaseDraft draft) {
    return draft.scenario().invokes().stream()
        .filter(invoke -> invoke.strike() != null)
        .findFirst()
        .orElseThrow()
        .id();
  }

  private static List<String> shapes(int step, Run run) {
    return Requests.of(step, run).stream().map(request -> request.exchange().shape()).toList();
  }
}
