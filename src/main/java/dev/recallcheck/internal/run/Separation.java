package dev.recallcheck.internal.run;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Kind;
import dev.recallcheck.internal.model.Memory;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.Rewrite;
import dev.recallcheck.internal.model.Token;
import dev.recallcheck.internal.scenario.Profile;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Shows that what a layer writes in one scenario is out of reach in the next. Only then is a user
 * such as {@code alice} sure to be the check's own. Until then the layer is given random ids, and
 * is asked for one write and for nothing that removes data.
 */
public final class Separation {
  private static final SecureRandom RANDOM = new SecureRandom();
  private static final String TEXT = "m1";
  private static final long POLL_MILLIS = 50;
  private static final Set<Kind> ERASING =
      EnumSet.of(Kind.CLEAR, Kind.POP, Kind.REPLACE, Kind.REPLACE_IF, Kind.DELETE_ALL);

  private final Rig rig;
  private final Contract contract;
  private final Profile profile;
  private final Caller caller;
  private String id = randomName();

  private Separation(Rig rig, Contract contract, Profile profile) {
    this.rig = rig;
    this.contract = contract;
    this.profile = profile;
    boolean sessions = contract.memory() == Memory.CONVERSATION || profile.has(Feature.SESSIONS);
    boolean agents = contract.memory() == Memory.LONG_TERM && profile.has(Feature.AGENTS);
    this.caller =
        new Caller(randomName(), sessions ? randomName() : null, agents ? randomName() : null);
  }

  /** The rig's subject, in a form that is safe to search. Throws if there is none. */
  static Subject require(Rig rig, Function<Memory, Contract> contracts) {
    Subject given = rig.subject();
    Layer.Opener layer = safe(rig, contracts);
    Layer.Opener old = given.oldVersion();
    return new Subject(
        layer,
        old.equals(given.layer())
            ? layer
            : safe(rig.withSubject(new Subject(old, old, given.topology())), contracts),
        given.topology());
  }

  private static Layer.Opener safe(Rig rig, Function<Memory, Contract> contracts) {
    Separation trial;
    Instance writer;
    Run wrote;
    rig.footprint().forgetWrites();
    try (Execution execution = Probe.opened(rig)) {
      writer = execution.instances().iterator().next();
      Profile profile = writer.layer().profile();
      trial = new Separation(rig, Probe.contract(profile, contracts), profile);
      wrote = trial.writeAndRead(execution);
    }
    Run later = trial.readLater();
    boolean unheard = wrote.requests().isEmpty() && later.requests().isEmpty();
    if (rig.server().kind().gated() && unheard && !rig.footprint().wrote()) {
      throw Probe.unreached(rig, writer, wrote);
    }
    return trial.judge(wrote, later);
  }

  /** The reads also fill whatever cache the layer has. */
  private Run writeAndRead(Execution execution) {
    Operation write =
        contract.memory() == Memory.CONVERSATION
            ? new Operation.Append(caller, List.of(Message.of(TEXT)))
            : new Operation.Put(caller, new MemoryRecord(id, TEXT));
    for (Call call : Probe.call(rig, execution, List.of(write)).history().calls()) {
      if (call.answer() instanceof Answer.Ids given && !given.ids().isEmpty()) {
        id = given.ids().get(0);
      }
    }
    for (long waited = 0; ; waited += POLL_MILLIS) {
      Run run = Probe.call(rig, execution, reads(caller));
      if (seen(run, caller).contains(plainRead()) || storedInServer(run) || waited >= lagMillis()) {
        return run;
      }
      execution.sleep(POLL_MILLIS);
    }
  }

  private Run readLater() {
    Caller stranger = new Caller(randomName(), caller.session(), caller.agent());
    try (Execution execution = Probe.opened(rig)) {
      Run run =
          Probe.call(
              rig, execution, Stream.of(caller, stranger).flatMap(c -> reads(c).stream()).toList());
      if (!rig.footprint().metLeftovers()) {
        return run;
      }
    }
    return readLater();
  }

  private Layer.Opener judge(Run wrote, Run later) {
    Set<Kind> own = seen(later, caller);
    Set<Kind> leaked = EnumSet.noneOf(Kind.class);
    for (Call call : later.history().calls()) {
      if (!call.operation().caller().equals(caller) && !call.answer().texts().isEmpty()) {
        leaked.add(call.kind());
      }
    }
    leaked.retainAll(own);
    if (!own.isEmpty() && (rig.server().kind().emptied() || !leaked.containsAll(own))) {
      throw outlives(rig);
    }
    if (!leaked.isEmpty() && !texts(later).allMatch(Token::isIn)) {
      throw new SetupException(
          "the layer gives a new user data that no check wrote, so a search could change or reveal"
              + " it. Check the layer on a store that holds nothing else");
    }
    Layer.Opener opener = rig.subject().layer();
    if (leaked.isEmpty() && (storedInServer(wrote) || !seen(wrote, caller).isEmpty())) {
      return opener;
    }
    // A layer that reads everybody's data for one user may also erase everybody's.
    leaked.remove(Kind.GET);
    return new PrivateIds(opener, contract.records().ids(), leaked.isEmpty() ? Set.of() : ERASING);
  }

  /**
   * Throws if a read gives old data although nothing has been written, and nobody else is given it.
   * On a store that nothing empties, anything less may be a leak in the layer.
   */
  public static void requireNothingLeft(Rig rig, Operation read) {
    Caller reader = read.caller();
    Operation byStranger =
        read.rewrite(
            new Rewrite() {
              @Override
              public Caller caller(Caller unused) {
                return new Caller(randomName(), reader.session(), reader.agent());
              }
            });
    try (Execution execution = Probe.opened(rig)) {
      List<Boolean> old =
          Probe.call(rig, execution, List.of(read, byStranger)).history().calls().stream()
              .map(call -> call.answer().texts().stream().anyMatch(Token::isIn))
              .toList();
      // An id with signs in it may be taken for a pattern, which is a leak.
      boolean sure =
          rig.server().kind().emptied()
              ? old.contains(true)
              : old.equals(List.of(true, false))
                  && (reader.user() + reader.session()).matches("\\w+");
      if (sure && !rig.footprint().metLeftovers()) {
        throw outlives(rig);
      }
    }
  }

  private static SetupException outlives(Rig rig) {
    return new SetupException(
        "state outlives a scenario: the layer read what an earlier scenario wrote"
            + (rig.server().kind().emptied()
                ? ", although "
                    + rig.server().kind()
                    + " was emptied in between. It has another"
                    + " store, a cache or an address of its own. There"
                : ". Nothing empties its store, so")
            + " the adapter must keep each scenario apart, by the namespace or the dir in its context");
  }

  private boolean storedInServer(Run run) {
    return rig.server().kind().emptied()
        && run.requests().stream().anyMatch(r -> !r.exchange().reads());
  }

  private Kind plainRead() {
    return contract.memory() == Memory.CONVERSATION ? Kind.HISTORY : Kind.SEARCH;
  }

  private long lagMillis() {
    if (contract.visibility().of(plainRead()) != Contract.Consistency.EVENTUAL) {
      return 0;
    }
    Duration lag =
        Objects.requireNonNullElse(contract.visibility().deadline(), Timing.LONGEST_WAIT);
    return Math.min(lag.toMillis(), Timing.LONGEST_WAIT.toMillis());
  }

  private List<Operation> reads(Caller reader) {
    return Stream.<Operation>of(
            new Operation.ReadHistory(reader, null),
            new Operation.ReadHistory(reader, 1),
            new Operation.ById(Kind.GET, reader, id),
            new Operation.Whole(Kind.LIST, reader),
            new Operation.Search(reader, new Query(TEXT, 10)))
        .filter(read -> profile.offers(read.kind()))
        .toList();
  }

  /** The kinds of read by which the reader saw the write. */
  private static Set<Kind> seen(Run run, Caller reader) {
    Set<Kind> kinds = EnumSet.noneOf(Kind.class);
    for (Call call : run.history().calls()) {
      if (call.operation().caller().equals(reader)
          && call.answer().texts().stream().map(Token::of).anyMatch(TEXT::equals)) {
        kinds.add(call.kind());
      }
    }
    return kinds;
  }

  private static Stream<String> texts(Run run) {
    return run.history().calls().stream().flatMap(call -> call.answer().texts().stream());
  }

  /** Short and plain, so that a layer with rules for its ids takes it. */
  private static String randomName() {
    StringBuilder name = new StringBuilder();
    RANDOM.ints(8, 'a', 'z' + 1).forEach(name::appendCodePoint);
    return name.toString();
  }
}
