package dev.recallcheck.internal.generate;

import dev.recallcheck.internal.model.Memory;
import dev.recallcheck.internal.scenario.Profile;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The few callers and record ids that one scenario uses.
 *
 * @param groups pairs of a user and a session or record id; a layer might confuse those of one
 *     group
 */
public record IdPairs(List<List<List<String>>> groups) {

  static IdPairs draw(Chance chance, Memory memory, Profile profile, Theme theme) {
    String stem = memory.identifiesItems() ? "r" : "s";
    List<String> alice = List.of("alice");
    List<List<String>> one = cross(alice, numbered(stem, 1));
    List<List<String>> several = cross(alice, numbered(stem, 4));
    if (theme == Theme.NEIGHBOURS) {
      return new IdPairs(neighbours(chance, memory, stem, profile).distinct().toList());
    }
    List<List<String>> pairs =
        switch (theme) {
          case REWRITES, AGEING -> chance.percent(60) ? one : cross(alice, numbered(stem, 2));
          case EDGES, QUERIES -> memory.identifiesItems() ? several : one;
          case STRIKES -> several;
          default -> {
            int roll = chance.between(theme.races() ? -150 : 0, 99);
            if (roll < 30) {
              yield chance.percent(memory.part(Workload.Source.class).oneIdChance())
                  ? one
                  : several;
            }
            yield roll < 55
                ? cross(List.of("alice", "bob"), numbered(stem, 2))
                : related(chance, stem, profile);
          }
        };
    return new IdPairs(List.of(pairs));
  }

  /**
   * Records cost far more than messages, so they get two groups, of which one is always of users.
   */
  private static Stream<List<List<String>>> neighbours(
      Chance chance, Memory memory, String stem, Profile profile) {
    if (!memory.identifiesItems()) {
      return IntStream.range(0, 5).mapToObj(i -> related(chance, stem, profile));
    }
    List<String> users =
        chance.percent(45) ? List.of("u", "u1", "u10") : chance.draw(RelatedIds.families("u"));
    return Stream.of(cross(users, numbered(stem, 1)), related(chance, stem, profile));
  }

  private static List<List<String>> related(Chance chance, String stem, Profile profile) {
    int roll = chance.between(0, 99);
    if (roll < 38) {
      return cross(chance.draw(RelatedIds.families("u")), numbered(stem, 1));
    }
    if (roll < 70) {
      return cross(List.of("alice"), chance.draw(RelatedIds.families(stem)));
    }
    if (roll < 82) {
      return RelatedIds.escapedSeparator(chance, profile);
    }
    return roll < 97
        ? RelatedIds.movedSeparator(chance, profile)
        : List.of(List.of("a", "b"), List.of("b", "a"), List.of("a", "a"));
  }

  private static List<String> numbered(String stem, int count) {
    return IntStream.rangeClosed(1, count).mapToObj(n -> stem + n).toList();
  }

  private static List<List<String>> cross(List<String> users, List<String> seconds) {
    return users.stream().flatMap(u -> seconds.stream().map(s -> List.of(u, s))).toList();
  }

  public List<List<String>> pairs() {
    return groups.stream().flatMap(List::stream).distinct().toList();
  }

  public List<String> users() {
    return pairs().stream().map(pair -> pair.get(0)).distinct().toList();
  }
}
