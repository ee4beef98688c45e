package dev.recallcheck.internal.generate;

import dev.recallcheck.internal.model.Memory;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.scenario.Profile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** The kinds of operation that one scenario draws from. */
final class Menu {
  private final Dice dice;
  private final OperationType staple;
  private final List<OperationType> reads;
  private final List<OperationType> writes;
  private final List<OperationType> swarm;

  Menu(Dice dice, Memory memory, Profile profile) {
    this.dice = dice;
    this.staple = memory == Memory.CONVERSATION ? OperationType.APPEND : OperationType.PUT;
    List<OperationType> offered =
        Stream.of(OperationType.values()).filter(profile::offers).toList();
    this.reads = offered.stream().filter(kind -> !kind.writes()).toList();
    this.writes = offered.stream().filter(OperationType::writes).toList();
    this.swarm = new ArrayList<>(Collections.nCopies(dice.between(2, 4), staple));
    swarm.addAll(dice.some(offered, dice.pick(List.of(25, 50, 80))));
  }

  /** The write that fills the memory, which every layer offers. */
  OperationType staple() {
    return staple;
  }

  /** One of a random subset, since some bugs hide while another operation is in play. */
  OperationType swarm() {
    return dice.pick(swarm);
  }

  OperationType write() {
    return dice.pick(writes);
  }

  OperationType read() {
    return dice.pick(reads);
  }

  /** The writes that change or remove what is there. */
  List<OperationType> changes() {
    return writes.stream()
        .filter(k -> k != staple && k != OperationType.PUT_ALL && k != OperationType.SHARE)
        .toList();
  }

  /** The read that shows the most. */
  OperationType overview() {
    return firstOf(reads, OperationType.HISTORY, OperationType.LIST, OperationType.SEARCH);
  }

  /** A write that takes away many items, or failing that any write. */
  OperationType sweep() {
    return firstOf(writes, OperationType.CLEAR, OperationType.DELETE_ALL);
  }

  /** A write that takes away the oldest item, or may: an append pushes it out of a window. */
  OperationType removal() {
    return firstOf(writes, OperationType.DELETE, OperationType.APPEND);
  }

  /** A write that changes what is there, and leaves something to read. */
  OperationType rewrite() {
    return writes.contains(OperationType.UPDATE) && dice.percent(50)
        ? OperationType.UPDATE
        : staple;
  }

  /** A write for a race. One that changes a part of a record is often a read and a write. */
  OperationType contested() {
    return writes.contains(OperationType.UPDATE) && dice.percent(50)
        ? OperationType.UPDATE
        : write();
  }

  /** The read that takes arguments. */
  OperationType query() {
    return firstOf(reads, OperationType.LAST, OperationType.SEARCH, OperationType.HISTORY);
  }

  private OperationType firstOf(List<OperationType> offered, OperationType... preferred) {
    return Stream.of(preferred)
        .filter(offered::contains)
        .findFirst()
        .orElseGet(() -> dice.pick(offered));
  }
}
