package dev.recallcheck.internal.generate;

import dev.recallcheck.internal.model.Kind;
import dev.recallcheck.internal.model.Memory;
import dev.recallcheck.internal.scenario.Profile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** The kinds of operation that one scenario draws from. */
final class Menu {
  private final Dice dice;
  private final Kind staple;
  private final List<Kind> reads;
  private final List<Kind> writes;
  private final List<Kind> swarm;

  Menu(Dice dice, Memory memory, Profile profile) {
    this.dice = dice;
    this.staple = memory == Memory.CONVERSATION ? Kind.APPEND : Kind.PUT;
    List<Kind> offered = Stream.of(Kind.values()).filter(profile::offers).toList();
    this.reads = offered.stream().filter(kind -> !kind.writes()).toList();
    this.writes = offered.stream().filter(Kind::writes).toList();
    this.swarm = new ArrayList<>(Collections.nCopies(dice.between(2, 4), staple));
    swarm.addAll(dice.some(offered, dice.pick(List.of(25, 50, 80))));
  }

  /** The write that fills the memory, which every layer offers. */
  Kind staple() {
    return staple;
  }

  /** One of a random subset, since some bugs hide while another operation is in play. */
  Kind swarm() {
    return dice.pick(swarm);
  }

  Kind write() {
    return dice.pick(writes);
  }

  Kind read() {
    return dice.pick(reads);
  }

  /** The writes that change or remove what is there. */
  List<Kind> changes() {
    return writes.stream()
        .filter(k -> k != staple && k != Kind.PUT_ALL && k != Kind.SHARE)
        .toList();
  }

  /** The read that shows the most. */
  Kind overview() {
    return firstOf(reads, Kind.HISTORY, Kind.LIST, Kind.SEARCH);
  }

  /** A write that takes away many items, or failing that any write. */
  Kind sweep() {
    return firstOf(writes, Kind.CLEAR, Kind.DELETE_ALL);
  }

  /** A write that takes away the oldest item, or may: an append pushes it out of a window. */
  Kind removal() {
    return firstOf(writes, Kind.DELETE, Kind.APPEND);
  }

  /** A write that changes what is there, and leaves something to read. */
  Kind rewrite() {
    return writes.contains(Kind.UPDATE) && dice.percent(50) ? Kind.UPDATE : staple;
  }

  /** A write for a race. One that changes a part of a record is often a read and a write. */
  Kind contested() {
    return writes.contains(Kind.UPDATE) && dice.percent(50) ? Kind.UPDATE : write();
  }

  /** The read that takes arguments. */
  Kind query() {
    return firstOf(reads, Kind.LAST, Kind.SEARCH, Kind.HISTORY);
  }

  private Kind firstOf(List<Kind> offered, Kind... preferred) {
    return Stream.of(preferred)
        .filter(offered::contains)
        .findFirst()
        .orElseGet(() -> dice.pick(offered));
  }
}
