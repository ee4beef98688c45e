package dev.recallcheck.internal.shrink;

import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.model.Token;
import dev.recallcheck.internal.scenario.Scenario;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A sort of value that most bugs do not depend on, so that one run can make many of them plain. */
enum Detail {
  NAMES,
  TOOLS,
  METADATA,
  ARGUMENTS,
  ROLES,
  TEXTS,
  /** The sessions and agents that write and read long-term records. */
  SPANS,
  CLIENTS;

  /**
   * All plain; then all but the one that the anomaly most likely needs, all but two, and so on;
   * then each alone.
   */
  static Stream<Scenario> plain(Scenario scenario, Anomaly anomaly) {
    List<Detail> likeliestFirst =
        switch (anomaly) {
          case CORRUPTION, TORN_RECORD ->
              List.of(TOOLS, METADATA, ROLES, TEXTS, NAMES, ARGUMENTS, SPANS, CLIENTS);
          case WRONG_SEARCH ->
              List.of(ARGUMENTS, METADATA, TEXTS, NAMES, TOOLS, ROLES, SPANS, CLIENTS);
          case INCONSISTENT ->
              List.of(TOOLS, ARGUMENTS, NAMES, METADATA, ROLES, TEXTS, SPANS, CLIENTS);
          default -> List.of(values());
        };
    Stream<Scenario> ladder =
        IntStream.range(0, likeliestFirst.size())
            .mapToObj(
                spared -> {
                  Scenario plain = scenario;
                  for (Detail detail : likeliestFirst.subList(spared, likeliestFirst.size())) {
                    plain = detail.plainIn(plain);
                  }
                  return plain;
                });
    return Stream.concat(ladder, Stream.of(values()).map(detail -> detail.plainIn(scenario)));
  }

  private Scenario plainIn(Scenario scenario) {
    return switch (this) {
      case NAMES -> Names.reorder(Names.standard(scenario));
      case METADATA -> Payload.withoutMetadata(scenario);
      case ARGUMENTS -> Rewrites.queries(scenario, query -> new Query(Token.of(query.text()), 1));
      case TOOLS -> Payload.withoutTools(scenario);
      case ROLES -> Payload.withoutRoles(scenario);
      case TEXTS -> Names.renumber(Payload.texts(scenario, text -> true));
      case SPANS -> Names.oneSpan(scenario);
      case CLIENTS -> ClientChoices.first(scenario);
    };
  }
}
