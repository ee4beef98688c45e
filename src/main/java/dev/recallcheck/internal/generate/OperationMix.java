package dev.recallcheck.internal.generate;

import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.OperationType.Trait;
import dev.recallcheck.internal.scenario.Profile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The types of operation that one scenario draws from. */
final class OperationMix {
  private final Chance chance;
  private final List<OperationType> reads;
  private final List<OperationType> writes;
  private final OperationType staple;
  private final List<OperationType> swarm;

  OperationMix(Chance chance, Profile profile) {
    this.chance = chance;
    List<OperationType> offered = List.copyOf(profile.operations());
    this.reads = offered.stream().filter(type -> !type.writes()).toList();
    this.writes = offered.stream().filter(OperationType::writes).toList();
    this.staple = write(Trait.REQUIRED);
    this.swarm = new ArrayList<>(Collections.nCopies(chance.between(2, 4), staple));
    swarm.addAll(chance.some(offered, chance.pick(List.of(25, 50, 80))));
  }

  /** The write that fills the memory, which every layer offers. */
  OperationType staple() {
    return staple;
  }

  /** One of a random subset, since some bugs hide while another operation is in play. */
  OperationType swarm() {
    return chance.pick(swarm);
  }

  /** A write with the first of these traits that one has, or failing that any write. */
  OperationType write(Trait... preferred) {
    return first(writes, preferred);
  }

  OperationType read() {
    return chance.pick(reads);
  }

  /** The writes that change or remove what is there. */
  List<OperationType> changes() {
    return writes.stream().filter(type -> !type.has(Trait.ADDS)).toList();
  }

  /** The read that shows the most. */
  OperationType overview() {
    return first(reads, Trait.SHOWS_ALL, Trait.REQUIRED);
  }

  /** A write for a race. One that changes a part of an item is often a read and a write. */
  OperationType contested() {
    return edit().orElseGet(this::write);
  }

  /** Half of the time, the write that changes a part of an item, if one is offered. */
  Optional<OperationType> edit() {
    return writes.stream()
        .filter(type -> type.has(Trait.EDITS))
        .findFirst()
        .filter(type -> chance.percent(50));
  }

  /** The read that takes arguments. */
  OperationType query() {
    return first(reads, Trait.QUERIES, Trait.REQUIRED);
  }

  private OperationType first(List<OperationType> offered, Trait... preferred) {
    return Stream.of(preferred)
        .flatMap(trait -> offered.stream().filter(type -> type.has(trait)))
        .findFirst()
        .orElseGet(() -> chance.pick(offered));
  }
}
