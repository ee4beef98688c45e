package dev.recallcheck.internal.run;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.launch.LiveServer;
import dev.recallcheck.internal.launch.ServerSet;
import dev.recallcheck.internal.launch.ServerType;
import dev.recallcheck.internal.launch.ServerTypes;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Example;
import dev.recallcheck.internal.model.Memory;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.Rewrite;
import dev.recallcheck.internal.model.Token;
import dev.recallcheck.internal.scenario.Profile;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Shows that what a layer writes in one scenario is out of reach in the next. Only then is a user
 * such as {@code alice} sure to be the check's own. Until then the layer is given random ids, and
 * is asked for one write and for nothing that removes data.
 */
public final class Separation {
  private static final SecureRandom RANDOM = new SecureRandom();
  private static final String TEXT = "m1";
  private static final int AMONG = 10;

  private final Setup setup;
  private final Contract contract;
  private final Profile profile;
  private final Caller caller;
  private final OperationType plainRead;
  private String id = randomName();

  private Separation(Setup setup, Contract contract, Profile profile) {
    this.setup = setup;
    this.contract = contract;
    this.profile = profile;
    this.caller =
        contract.memory().caller(profile.features(), randomName(), randomName(), randomName());
    this.plainRead = contract.memory().read(caller, TEXT, AMONG).type();
  }

  /** The layer under test, in a form that is safe to search. Throws if there is none. */
  static LayerUnderTest require(Setup setup, BiFunction<Memory, String, Contract> contracts) {
    LayerUnderTest given = setup.underTest();
    Layer.Opener layer = safe(setup, contracts);
    Layer.Opener old = given.oldVersion();
    Setup earlier = setup.withLayer(new LayerUnderTest(old, old, given.topology()));
    Layer.Opener safeOld = old.equals(given.layer()) ? layer : safe(earlier, contracts);
    return new LayerUnderTest(layer, safeOld, given.topology());
  }

  private static Layer.Opener safe(Setup setup, BiFunction<Memory, String, Contract> contracts) {
    Separation separation;
    Instance writer;
    Run wrote;
    setup.seenRequests().forgetWrites();
    try (TrialRun trial = TrialRun.open(setup)) {
      writer = trial.instance();
      separation = new Separation(setup, trial.contract(contracts), writer.layer().profile());
      wrote = separation.writeAndRead(trial);
    }
    Run later = separation.readLater();
    // These calls need only one of several servers. The probe makes every call, and asks for all.
    List<LiveServer> unheard = TrialRun.unheard(setup, List.of(wrote, later));
    if (unheard.equals(setup.servers())) {
      throw TrialRun.unreached(setup, unheard, writer, wrote);
    }
    return separation.judge(wrote, later);
  }

  /** The reads also fill whatever cache the layer has. */
  private Run writeAndRead(TrialRun trial) {
    Operation write = contract.memory().write(caller, id, TEXT, Map.of());
    for (Call call : trial.call(List.of(write)).history().calls()) {
      if (call.answer() instanceof Answer.Ids given && !given.ids().isEmpty()) {
        id = given.ids().get(0);
      }
    }
    boolean lags = contract.visibility().of(plainRead) == Contract.Consistency.EVENTUAL;
    Duration lag = lags ? contract.visibility().lag() : Duration.ZERO;
    TrialRun.eventually(lag, () -> arrived(trial.call(reads(caller))));
    return trial.execution().result();
  }

  private boolean arrived(Run run) {
    return seen(run).contains(plainRead) || storedInServer(run);
  }

  private Run readLater() {
    List<Operation> reads =
        Stream.of(caller, stranger(caller)).flatMap(c -> reads(c).stream()).toList();
    // A server whose leftovers have been met is emptied before each run from then on.
    for (int retries = setup.servers().size(); ; retries--) {
      try (TrialRun trial = TrialRun.open(setup)) {
        Run run = trial.call(reads);
        if (retries == 0 || !setup.server().metLeftovers()) {
          return run;
        }
      }
    }
  }

  private Layer.Opener judge(Run wrote, Run later) {
    Set<OperationType> own = seen(later);
    Set<OperationType> leaked = readsThatGave(later, Predicate.not(caller::equals), text -> true);
    leaked.retainAll(own);
    if (!own.isEmpty() && (setup.server().type().emptied() || !leaked.containsAll(own))) {
      throw outlives(setup);
    }
    boolean foreign = !readsThatGave(later, anyone -> true, text -> !Token.isIn(text)).isEmpty();
    if (!leaked.isEmpty() && foreign) {
      throw new SetupException(
          "the layer gives a new user data that no check wrote, so a search could change or reveal"
              + " it. Check the layer on a store that holds nothing else");
    }
    Layer.Opener opener = setup.underTest().layer();
    if (leaked.isEmpty() && (storedInServer(wrote) || !seen(wrote).isEmpty())) {
      return opener;
    }
    if (!contract.input().ids().isEmpty()) {
      throw new SetupException(
          "the layer has not shown that it keeps to the namespace in its context, and the contract's input leaves no room to put that before each id");
    }
    // A layer that reads everybody's data for one user may also erase everybody's.
    boolean readsAll = leaked.stream().anyMatch(read -> !read.takes(Argument.ID));
    return new PrivateIds(
        opener,
        contract.storeChoosesIds(),
        type -> type.has(OperationType.Trait.OWN) || (readsAll && type.erases()));
  }

  /**
   * Throws if a read gives old data although nothing has been written, and nobody else is given it.
   * On a store that nothing empties, anything less may be a leak in the layer.
   */
  public static void requireNothingLeft(Setup setup, Operation read) {
    Caller reader = read.caller();
    Operation byStranger = read.rewrite(Rewrite.CALLERS.by(Separation::stranger));
    try (TrialRun trial = TrialRun.open(setup)) {
      List<Boolean> old =
          trial.call(List.of(read, byStranger)).history().calls().stream()
              .map(call -> call.answer().texts().stream().anyMatch(Token::isIn))
              .toList();
      // An id with signs in it may be taken for a pattern, which is a leak.
      boolean sure =
          setup.server().type().emptied()
              ? old.contains(true)
              : old.equals(List.of(true, false))
                  && (reader.user() + reader.session()).matches("\\w+");
      if (sure && !setup.server().metLeftovers()) {
        throw outlives(setup);
      }
    }
  }

  private static SetupException outlives(Setup setup) {
    ServerSet server = setup.server().type();
    if (!server.own().isEmpty()) {
      return new SetupException(
          "state outlives a scenario: the layer read what an earlier scenario wrote. Either the cleaner of %s leaves data behind, which ServerKit can tell, or the layer has a cache or a store elsewhere, which must keep to the namespace in its context"
              .formatted(
                  ServerTypes.choice(server.own().stream().map(ServerType::title).toList())));
    }
    String otherStore =
        ", although %s was emptied in between. It has another store, a cache or an address of its own. There";
    return new SetupException(
        "state outlives a scenario: the layer read what an earlier scenario wrote"
            + (server.emptied() ? otherStore.formatted(server) : ". Nothing empties its store, so")
            + " the adapter must keep each scenario apart, by the namespace or the dir in its context");
  }

  private boolean storedInServer(Run run) {
    return setup.server().type().emptied()
        && run.requests().stream().anyMatch(r -> !r.exchange().reads());
  }

  private List<Operation> reads(Caller reader) {
    Example example = Example.of(reader, id, TEXT, () -> TEXT);
    Operation plain = contract.memory().read(reader, TEXT, AMONG);
    return profile.operations().stream()
        .filter(type -> !type.writes())
        .map(type -> type == plainRead ? plain : type.example(example))
        .toList();
  }

  /** The types of read by which the writer saw the write. */
  private Set<OperationType> seen(Run run) {
    return readsThatGave(run, caller::equals, text -> Token.of(text).equals(TEXT));
  }

  private static Set<OperationType> readsThatGave(
      Run run, Predicate<Caller> reader, Predicate<String> text) {
    return run.history().calls().stream()
        .filter(call -> reader.test(call.operation().caller()))
        .filter(call -> call.answer().texts().stream().anyMatch(text))
        .map(Call::type)
        .collect(Collectors.toCollection(HashSet::new));
  }

  private static Caller stranger(Caller like) {
    return new Caller(randomName(), like.session(), like.agent());
  }

  /** Short and plain, so that a layer with rules for its ids takes it. */
  private static String randomName() {
    StringBuilder name = new StringBuilder();
    RANDOM.ints(8, 'a', 'z' + 1).forEach(name::appendCodePoint);
    return name.toString();
  }
}
