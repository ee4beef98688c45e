package dev.recallcheck.internal.check;

import dev.recallcheck.internal.check.Entry.Role;
import dev.recallcheck.internal.check.Horizons.Horizon;
import dev.recallcheck.internal.memories.conversation.ConversationOperation;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Claim;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Contract.Consistency;
import dev.recallcheck.internal.model.Effect;
import dev.recallcheck.internal.model.Lifetime;
import dev.recallcheck.internal.model.Model;
import dev.recallcheck.internal.model.Moment;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.model.Place;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.History;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns a history into entries. A weaker contract is the same question with looser times: a call
 * that is not atomic becomes several entries, and a read that may be stale begins before it was
 * made.
 */
final class Timeline {
  private static final int BYTES_PER_EFFECT = 200;

  private final Contract contract;
  private final List<Call> calls;
  private final Horizons horizons;
  private final Model model;
  private final Leniency leniency;
  private final Lifetime lifetime;
  private final List<Entry> entries = new ArrayList<>();
  private final IdentityHashMap<Call, Claim> claims = new IdentityHashMap<>();
  private final Map<OwnWrite, List<Entry>> ownWrites = new HashMap<>();
  private final Collection<List<Entry>> partitions;
  private long effectCount;

  private record OwnWrite(int instance, int client, Place place) {
    OwnWrite(Call call, Place place) {
      this(call.instance(), call.client(), place);
    }
  }

  Timeline(Contract contract, History history, Horizons horizons, Model model, Leniency leniency) {
    this.contract = contract;
    this.calls = history.calls();
    this.horizons = horizons;
    this.model = model;
    this.leniency = leniency;
    List<History.Outage> lossy = history.outages().stream().filter(this::mayLose).toList();
    this.lifetime = new Lifetime(contract, !leniency.outlivesDeadline(), !lossy.isEmpty());
    history.calls().stream()
        .sorted(Comparator.comparingLong(call -> call.start().order()))
        .takeWhile(call -> fits())
        .forEach(this::add);
    lossy.forEach(this::add);
    this.partitions = Partitions.of(entries);
  }

  /** False if memory ran out, and so the entries are not all there. */
  boolean fits() {
    return effectCount < Budget.BYTES / BYTES_PER_EFFECT;
  }

  Lifetime lifetime() {
    return lifetime;
  }

  Collection<List<Entry>> partitions() {
    return partitions;
  }

  /** Null unless the call returned. */
  @Nullable Claim claim(Call call) {
    return claims.get(call);
  }

  private boolean mayLose(History.Outage outage) {
    return switch (contract.durability()) {
      case KILL -> false;
      case RESTART -> outage.fault() == Fault.KILL;
      case NONE -> true;
    };
  }

  private void add(History.Outage outage) {
    long at = outage.at().order();
    for (Effect effect : untouched(entries)) {
      entries.add(new Entry(null, List.of(effect), Role.LOSES, at, at, 0, List.of()));
    }
  }

  /** For each place of these entries, an effect that leaves it as it is. */
  static List<Effect> untouched(List<Entry> entries) {
    return entries.stream()
        .flatMap(entry -> entry.effects().stream().map(Effect::place))
        .distinct()
        .map(place -> unchanged(place, Effect.Touch.NONE))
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
    Claim claim = model.claim(call);
    effectCount += claim.effects().size() + claim.omissions().size();
    if (call.ok()) {
      claims.put(call, claim);
    }
    if (!call.ok() || call.type().writes()) {
      addChanges(call, claim.effects(), call.ok() ? Role.CERTAIN : Role.OPTIONAL);
    } else {
      addRead(call, claim.effects());
    }
  }

  private void addRejected(Call call) {
    boolean batch =
        call.operation().texts().size() > 1 || call.type() == ConversationOperation.REPLACE;
    if (batch
        && call.type() != ConversationOperation.REPLACE_IF
        && !contract.atomic().contains(call.type())) {
      // The items before the refused one are already written.
      addChanges(call, model.claim(call).effects(), Role.OPTIONAL);
    } else if (!Rejections.mayRefuseInput(contract, call, calls)) {
      model.refusal(call).ifPresent(effect -> addChanges(call, List.of(effect), Role.OBSERVES));
    }
  }

  private List<List<Effect>> instants(Call call, List<Effect> effects) {
    return contract.atomic().contains(call.type()) && !effects.isEmpty()
        ? List.of(effects)
        : effects.stream().map(List::of).toList();
  }

  private void addChanges(Call call, List<Effect> effects, Role role) {
    Map<Place, List<Entry>> previous = new HashMap<>();
    Moment start = call.start();
    for (List<Effect> instant : instants(call, effects)) {
      List<Entry> after = previous.getOrDefault(instant.get(0).place(), List.of());
      Entry entry =
          new Entry(call, instant, role, start.order(), call.end().order(), start.clock(), after);
      entries.add(entry);
      for (Effect effect : instant) {
        previous.put(effect.place(), List.of(entry));
        if (wrote(call)) {
          ownWrites
              .computeIfAbsent(new OwnWrite(call, effect.place()), key -> new ArrayList<>())
              .add(entry);
        }
      }
    }
  }

  /** A call whose answer says that it changed nothing leaves its client nothing to read back. */
  private static boolean wrote(Call call) {
    return call.ok()
        && call.type().writes()
        && !call.answer().equals(new Answer.Flag(false))
        && !call.answer().equals(new Answer.Messages(List.of()));
  }

  private void addRead(Call call, List<Effect> effects) {
    boolean fresh =
        contract.visibility().of(call.type()) == Consistency.LINEARIZABLE
            && !call.equals(leniency.staleRead());
    if (fresh && lifetime.readsRefresh()) {
      addChanges(call, effects, Role.CERTAIN);
      return;
    }
    Horizon horizon = horizons.of(call);
    instants(call, effects).forEach(instant -> entries.add(observation(call, instant, horizon)));
    if (lifetime.readsRefresh()) {
      // Whichever state the read showed, it used the one that was there when it was made.
      List<Effect> uses = effects.stream().map(e -> unchanged(e.place(), e.touch())).toList();
      addChanges(call, uses, Role.OPTIONAL);
    }
  }

  /** The entry for something that an ok read saw. */
  Entry observation(Call call, Effect effect) {
    return observation(call, List.of(effect), horizons.of(call));
  }

  private Entry observation(Call call, List<Effect> effects, Horizon horizon) {
    boolean anyState = call.equals(leniency.staleRead());
    List<Entry> own = List.of();
    if (contract.visibility().of(call.type()) == Consistency.READ_YOUR_WRITES && !anyState) {
      own = effects.stream().flatMap(e -> lastOwnWrites(call, e.place()).stream()).toList();
    }
    long start = anyState ? Long.MIN_VALUE : horizon.order();
    return new Entry(call, effects, Role.OBSERVES, start, call.end().order(), horizon.clock(), own);
  }

  /** Of the reader's writes that ended before the read, those that no later one of them follows. */
  private List<Entry> lastOwnWrites(Call read, Place place) {
    List<Entry> writes = ownWrites.getOrDefault(new OwnWrite(read, place), List.of());
    List<Entry> last = new ArrayList<>();
    for (int i = writes.size() - 1; i >= 0; i--) {
      Entry write = writes.get(i);
      if (!last.isEmpty() && write.end() < last.get(0).start()) {
        break;
      }
      if (write.end() < read.start().order()) {
        last.add(write);
      }
    }
    return last;
  }

  private static Effect unchanged(Place place, Effect.Touch touch) {
    return new Effect(place, touch, List::of);
  }
}
