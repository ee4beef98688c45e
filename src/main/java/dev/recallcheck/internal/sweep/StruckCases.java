package dev.recallcheck.internal.sweep;

import dev.recallcheck.internal.generate.CaseDraft;
import dev.recallcheck.internal.scenario.Step;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Collects cases with a fault, and lets the first stand for all in which it falls on the same
 * request of the same path. A client that only sends that request again does so from every start,
 * and may pause for seconds each time. So the others are run only if it does something else.
 */
final class StruckCases {
  private final Survey survey;
  private final Map<List<Object>, List<SmallCase>> byRequest = new LinkedHashMap<>();

  private record Alike(SmallCase first, @Override List<SmallCase> parts) implements SmallCase {
    @Override
    public boolean comesFirst() {
      return first.comesFirst();
    }

    @Override
    public FollowUps write(CaseDraft draft) {
      FollowUps own = first.write(draft);
      Step.Invoke struck =
          draft.scenario().invokes().stream()
              .filter(invoke -> invoke.strike() != null)
              .findFirst()
              .orElseThrow();
      return run -> {
        boolean resent = Requests.resent(Requests.of(struck.id(), run));
        return resent ? own.of(run) : Stream.concat(own.of(run).stream(), parts.stream()).toList();
      };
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
        .<SmallCase>map(alike -> new Alike(alike.get(0), alike.subList(1, alike.size())))
        .toList();
  }
}
