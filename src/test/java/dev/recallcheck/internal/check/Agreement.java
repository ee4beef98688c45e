package dev.recallcheck.internal.check;

import static dev.recallcheck.internal.memories.conversation.ConversationOperation.APPEND;
import static dev.recallcheck.internal.memories.conversation.ConversationOperation.CLEAR;
import static dev.recallcheck.internal.memories.conversation.ConversationOperation.HISTORY;
import static dev.recallcheck.internal.memories.conversation.ConversationOperation.LAST;
import static dev.recallcheck.internal.memories.conversation.ConversationOperation.POP;
import static dev.recallcheck.internal.memories.conversation.ConversationOperation.REPLACE;
import static dev.recallcheck.internal.memories.conversation.ConversationOperation.REPLACE_IF;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.files.Contracts;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Calls;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Moment;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.Operations;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.scenario.History;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;

/** Puts seeded histories to the inference and to both searches, and counts what they say. */
public final class Agreement {
  private static final List<Contract> CONTRACTS =
      Stream.of("none", "none", "1", "2", "3", "5")
          .map(window -> Contracts.parse("memory: conversation\nwindow: " + window, "test"))
          .toList();

  public int legal;
  public int illegal;
  public int inferredLegal;
  public int inferredIllegal;

  /** Histories that either search left undecided, and that so had fewer than three verdicts. */
  public int undecided;

  public final List<String> disagreements = new ArrayList<>();

  /** A history, and whether it is legal by its making. */
  record Sample(Contract contract, List<Call> calls, boolean undisturbed) {}

  /**
   * Compares so many histories.
   *
   * @param untraceable whether they also have pops, replaceIfs and repeated contents
   */
  public Agreement(long seed, int histories, boolean untraceable) {
    Random random = new Random(seed);
    for (int i = 0; i < histories; i++) {
      compare(sample(random, untraceable));
    }
  }

  static Sample sample(Random random, boolean untraceable) {
    Contract contract = CONTRACTS.get(random.nextInt(CONTRACTS.size()));
    Simulation store = new Simulation(random);
    store.window = contract.limit().orElse(Integer.MAX_VALUE);
    store.clients = 1 + random.nextInt(5);
    store.longestCall = 2 + random.nextInt(20);
    store.longestBatch = 1 + random.nextInt(3);
    store.unknown = random.nextInt(3) * 0.1;
    store.settled = random.nextInt(3) * 0.5;
    store.repeated = untraceable ? random.nextInt(3) * 0.4 : 0;
    List<OperationType> kinds = new ArrayList<>(List.of(APPEND, APPEND, HISTORY, HISTORY));
    Stream.of(CLEAR, CLEAR, LAST, REPLACE, POP, REPLACE_IF)
        .limit(untraceable ? 6 : 4)
        .filter(kind -> random.nextBoolean())
        .forEach(kinds::add);
    store.kinds = kinds;
    List<Call> calls = store.run("s1", 4 + random.nextInt(27));
    int flaws = random.nextInt(5);
    for (int i = 0; i < flaws; i++) {
      store.disturb(calls);
    }
    return new Sample(contract, calls, flaws == 0);
  }

  /** The verdict of the general search on the pruned model, which knows nothing of arrays. */
  static Legality general(Contract contract, List<Call> calls) {
    return Checker.legality(contract, History.of(withoutArrays(calls)));
  }

  /**
   * The same calls and a rightly rejected one, which changes nothing and which arrays cannot hold.
   */
  static List<Call> withoutArrays(List<Call> calls) {
    Call first = calls.get(0);
    Operation unusual = Operations.history(first.operation().caller(), 0);
    List<Call> more = new ArrayList<>(calls);
    more.add(new Call(0, 0, 0, unusual, new Outcome.Rejected("no"), first.start(), first.start()));
    return more;
  }

  /** The same calls and at last a read of a repeated content, which inference cannot trace. */
  private static List<Call> withoutInference(List<Call> calls) {
    Caller caller = calls.get(0).operation().caller();
    List<Message> twice = Calls.messages("again", "again");
    Answer read = new Answer.Messages(twice.subList(0, 1));
    Moment late = Calls.at(1_000_000);
    List<Call> more = new ArrayList<>(calls);
    more.add(
        new Call(
            0, 0, 0, Operations.append(caller, twice), new Outcome.Ok(Answer.DONE), late, late));
    more.add(new Call(0, 0, 0, Operations.history(caller, 1), new Outcome.Ok(read), late, late));
    return more;
  }

  private void compare(Sample sample) {
    Contract contract = sample.contract();
    Budget budget = Budget.full();
    History history = History.of(sample.calls());
    Legality usual = new Checker(contract, history).legality(history, WaivedRule.NONE, budget);
    Legality inferred = budget.spent() == 0 ? usual : Legality.UNDECIDED;
    Legality searched = Checker.legality(contract, History.of(withoutInference(sample.calls())));
    Legality general = general(contract, sample.calls());
    Set<Legality> said = EnumSet.of(usual, searched, general);
    if (said.contains(Legality.ILLEGAL)
        && (said.contains(Legality.LEGAL) || sample.undisturbed())) {
      disagreements.add(List.of(usual, searched, general) + " on " + sample);
    }
    legal += said.contains(Legality.LEGAL) ? 1 : 0;
    illegal += said.contains(Legality.ILLEGAL) ? 1 : 0;
    inferredLegal += inferred == Legality.LEGAL ? 1 : 0;
    inferredIllegal += inferred == Legality.ILLEGAL ? 1 : 0;
    undecided += searched == Legality.UNDECIDED || general == Legality.UNDECIDED ? 1 : 0;
  }
}
