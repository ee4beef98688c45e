package dev.recallcheck.internal.generate;

import dev.recallcheck.internal.model.Memory;
import dev.recallcheck.internal.scenario.Profile;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The few users, and their sessions or item ids, that one scenario uses.
 *
 * @param groups a layer might confuse the pairs of one group
 */
public record IdPairs(List<List<Pair>> groups) {
  private static final List<String> ALICE = List.of("alice");

  /** A user, and one of their sessions or item ids. */
  public record Pair(String user, String id) {}

  static IdPairs draw(Chance chance, Memory memory, Profile profile, Theme theme) {
    String stem = memory.identifiesItems() ? "r" : "s";
    Supplier<List<Pair>> related = () -> related(chance, stem, profile);
    if (theme == Theme.NEIGHBOURS) {
      // Items with ids cost far more, so they get two groups, of which one is always of users.
      Stream<List<Pair>> groups =
          memory.identifiesItems()
              ? Stream.of(numbered(relatedUsers(chance), stem, 1), related.get())
              : Stream.generate(related).limit(5);
      return new IdPairs(groups.distinct().toList());
    }
    int oneIdChance = memory.part(Workload.Source.class).oneIdChance();
    List<Pair> pairs =
        switch (theme) {
          case REWRITES, AGEING -> numbered(ALICE, stem, chance.percent(60) ? 1 : 2);
          case EDGES, QUERIES -> numbered(ALICE, stem, memory.identifiesItems() ? 4 : 1);
          case STRIKES -> numbered(ALICE, stem, 4);
          default -> {
            int roll = chance.between(theme.races() ? -150 : 0, 99);
            if (roll < 30) {
              yield numbered(ALICE, stem, chance.percent(oneIdChance) ? 1 : 4);
            }
            yield roll < 55 ? numbered(List.of("alice", "bob"), stem, 2) : related.get();
          }
        };
    return new IdPairs(List.of(pairs));
  }

  private static List<String> relatedUsers(Chance chance) {
    return chance.percent(45) ? List.of("u", "u1", "u10") : chance.draw(RelatedIds.families("u"));
  }

  private static List<Pair> related(Chance chance, String stem, Profile profile) {
    int roll = chance.between(0, 99);
    if (roll < 38) {
      return numbered(chance.draw(RelatedIds.families("u")), stem, 1);
    }
    if (roll < 70) {
      return cross(ALICE, chance.draw(RelatedIds.families(stem)));
    }
    if (roll < 82) {
      return RelatedIds.escapedSeparator(chance, profile);
    }
    return roll < 97
        ? RelatedIds.movedSeparator(chance, profile)
        : List.of(new Pair("a", "b"), new Pair("b", "a"), new Pair("a", "a"));
  }

  private static List<Pair> numbered(List<String> users, String stem, int count) {
    return cross(users, IntStream.rangeClosed(1, count).mapToObj(n -> stem + n).toList());
  }

  private static List<Pair> cross(List<String> users, List<String> ids) {
    return users.stream().flatMap(user -> ids.stream().map(id -> new Pair(user, id))).toList();
  }

  public List<Pair> pairs() {
    return groups.stream().flatMap(List::stream).distinct().toList();
  }

  public List<String> users() {
    return pairs().stream().map(Pair::user).distinct().toList();
  }
}
