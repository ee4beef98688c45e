package dev.recallcheck.internal.generate;

import dev.recallcheck.internal.model.Memory;
import dev.recallcheck.internal.scenario.Profile;
import java.util.List;

/**
 * The few callers and record ids that one scenario uses.
 *
 * @param pairs each a user, and a session or a record id
 */
record Cast(List<List<String>> pairs) {

  static Cast draw(Dice dice, Memory memory, Profile profile, boolean racing) {
    String stem = memory == Memory.CONVERSATION ? "s" : "r";
    List<String> alice = List.of("alice");
    List<String> both = List.of("alice", "bob");
    List<String> one = List.of(stem + "1");
    List<String> two = List.of(stem + "1", stem + "2");
    List<String> several = memory == Memory.CONVERSATION ? two : List.of("r1", "r2", "r3", "r4");
    int roll = dice.between(racing ? -100 : 0, 99);
    if (roll < 25) {
      return cross(alice, dice.percent(memory == Memory.CONVERSATION ? 85 : 40) ? one : several);
    }
    if (roll < 45) {
      return cross(both, dice.percent(50) ? one : several);
    }
    if (roll < 65) {
      return cross(dice.draw(RelatedIds.families("u")), dice.percent(70) ? one : two);
    }
    if (roll < 85) {
      return cross(alice, dice.draw(RelatedIds.families(stem)));
    }
    return roll < 97
        ? new Cast(RelatedIds.movedSeparator(dice, profile))
        : new Cast(List.of(List.of("a", "b"), List.of("b", "a"), List.of("a", "a")));
  }

  private static Cast cross(List<String> users, List<String> seconds) {
    return new Cast(users.stream().flatMap(u -> seconds.stream().map(s -> List.of(u, s))).toList());
  }

  List<String> users() {
    return pairs.stream().map(pair -> pair.get(0)).distinct().toList();
  }
}
