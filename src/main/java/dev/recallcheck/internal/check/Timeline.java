package dev.recallcheck.internal.check;

import dev.recallcheck.internal.check.Entry.Role;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Contract.Consistency;
import dev.recallcheck.internal.model.Lifetime;
import dev.recallcheck.internal.model.Moment;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.model.Place;
import dev.recallcheck.internal.model.Use;
import dev.recallcheck.internal.scenario.History;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Turns a history into entries. A weaker contract is the same question with looser times: a call
 * that is not atomic becomes several entries, and a read that may be stale begins before it was
 * made.
 */
final class Timeline {
  private static final int BYTES_PER_EFFECT = 200;

  final Lifetime lifetime;
  final List<Call> calls;
  final List<Entry> entries = new ArrayList<>();
  private final Contract contract;
  private final History history;
  private final Staleness staleness;
  private final ModelEffects model;
  private final WaivedRule waived;
  private final IdentityHashMap<Call, CallEffects> stated = new IdentityHashMap<>();
  private final Map<OwnWrite, List<Entry>> ownWrites = new HashMap<>();
  private long effectCount;

  private record OwnWrite(int instance, int client, Place place) {
    OwnWrite(Call call, Place place) {
      this(call.instance(), call.client(), place);
    }
  }

  Timeline(
      Contract contract,
      History history,
      Staleness staleness,
      ModelEffects model,
      WaivedRule waived) {
    this.contract = contract;
    this.history = history;
    this.calls = history.calls();
    this.staleness = staleness;
    this.model = model;
    this.waived = waived;
    List<History.Outage> lossy = history.lossyOutages(contract);
    this.lifetime = new Lifetime(contract, !waived.outlivesDeadline(), !lossy.isEmpty());
    calls.stream()
        .sorted(Comparator.comparingLong(call -> call.start().order()))
        .takeWhile(call -> fits())
        .forEach(this::add);
    lossy.forEach(outage -> addLosses(outage.at().order()));
  }

  /** False if memory ran out, and so the entries are not all there. */
  boolean fits() {
    return effectCount < Budget.BYTES / BYTES_PER_EFFECT;
  }

  /** What a call says by having returned, or by having been rejected. */
  Optional<CallEffects> effects(Call call) {
    return Optional.ofNullable(stated.get(call));
  }

  private void addLosses(long at) {
    for (Effect effect : untouched(entries)) {
      entries.add(new Entry(null, List.of(effect), Role.LOSES, at, at, 0, List.of()));
    }
  }

  /** For each place of these entries, an effect that leaves it as it is. */
  static List<Effect> untouched(List<Entry> entries) {
    return entries.stream()
        .flatMap(entry -> entry.places().stream())
        .distinct()
        .map(place -> Effect.requiring(place, Use.NONE, held -> true))
        .toList();
  }

  private void add(Call call) {
    if (call.outcome() instanceof Outcome.Rejected) {
      addRejected(call);
      return;
    }
    if (!call.ok() && !call.type().writes() && !lifetime.readsRefresh()) {
      return;
    }
    CallEffects said = model.of(call);
    said.effects().forEach(effect -> effectCount += effect.places().size());
    effectCount += said.recall() == null ? 0 : said.recall().candidates().size();
    if (call.ok()) {
      stated.put(call, said);
    }
    if (!call.ok() || call.type().writes()) {
      addChanges(call, said.effects(), call.ok() ? Role.CERTAIN : Role.OPTIONAL);
    } else {
      addRead(call, said.effects());
    }
  }

  private void addRejected(Call call) {
    if (Rejections.mayBeWrittenInPart(contract, call)) {
      addChanges(call, model.of(call).effects(), Role.OPTIONAL);
    }
    if (!Rejections.mayRefuseInput(contract, call, history)) {
      CallEffects said = model.ofRejected(call);
      stated.put(call, said);
      addChanges(call, said.effects(), Role.OBSERVES);
    }
  }

  private List<List<Effect>> instants(Call call, List<Effect> effects) {
    return contract.atomic().contains(call.type()) && !effects.isEmpty()
        ? List.of(effects)
        : effects.stream().map(List::of).toList();
  }

  private void addChanges(Call call, List<Effect> effects, Role role) {
    Map<Place, Entry> previous = new HashMap<>();
    Moment start = call.start();
    for (List<Effect> instant : instants(call, effects)) {
      List<Place> concerned = concerned(instant);
      List<Entry> after =
          previous.isEmpty()
              ? List.of()
              : concerned.stream().filter(previous::containsKey).map(previous::get).toList();
      Entry entry =
          new Entry(call, instant, role, start.order(), call.end().order(), start.clock(), after);
      entries.add(entry);
      for (Place place : concerned) {
        previous.put(place, entry);
        if (Staleness.leavesSomethingToRead(call)) {
          ownWrites.computeIfAbsent(new OwnWrite(call, place), key -> new ArrayList<>()).add(entry);
        }
      }
    }
  }

  private void addRead(Call call, List<Effect> effects) {
    boolean fresh =
        contract.visibility().of(call.type()) == Consistency.LINEARIZABLE
            && !call.equals(waived.staleRead());
    if (fresh && lifetime.readsRefresh()) {
      addChanges(call, effects, Role.CERTAIN);
      return;
    }
    instants(call, effects).forEach(instant -> entries.add(observation(call, instant)));
    if (lifetime.readsRefresh()) {
      // Whichever state the read showed, it used the one that was there when it was made.
      addChanges(call, effects.stream().map(Effect::onlyUse).toList(), Role.OPTIONAL);
    }
  }

  /** The entry for something that an ok read saw. */
  Entry observation(Call call, List<Effect> effects) {
    List<Entry> own = new ArrayList<>();
    if (contract.visibility().of(call.type()) == Consistency.READ_YOUR_WRITES
        && !call.equals(waived.staleRead())) {
      for (Place place : concerned(effects)) {
        List<Entry> writes = ownWrites.getOrDefault(new OwnWrite(call, place), List.of());
        own.addAll(
            Staleness.lastBefore(call, writes, write -> Objects.requireNonNull(write.call())));
      }
    }
    long possible = Long.MIN_VALUE;
    for (Effect effect : effects) {
      possible = Math.max(possible, effect.notBefore());
    }
    for (Entry write : own) {
      possible = Math.max(possible, write.start());
    }
    Staleness.Earliest earliest = earliest(call);
    long start = Math.max(earliest.order(), Math.min(possible, call.start().order()));
    return new Entry(
        call, effects, Role.OBSERVES, start, call.end().order(), earliest.clock(), own);
  }

  /** The earliest point whose state the contract lets a read show. */
  Staleness.Earliest earliest(Call read) {
    Staleness.Earliest usual = staleness.of(read);
    return read.equals(waived.staleRead())
        ? new Staleness.Earliest(Long.MIN_VALUE, usual.clock())
        : usual;
  }

  private static List<Place> concerned(List<Effect> effects) {
    List<Place> places = new ArrayList<>();
    effects.forEach(effect -> places.addAll(effect.uses().keySet()));
    return places;
  }
}
