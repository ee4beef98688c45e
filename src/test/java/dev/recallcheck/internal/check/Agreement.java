package dev.recallcheck.internal.check;

import static dev.recallcheck.internal.memories.conversation.ConversationOperation.APPEND;
import static dev.recallcheck.internal.memories.conversation.ConversationOperation.CLEAR;
import static dev.recallcheck.internal.memories.conversation.ConversationOperation.HISTORY;
import static dev.recallcheck.internal.memories.conversation.ConversationOperation.LAST;
import static dev.recallcheck.internal.memories.conversation.ConversationOperation.POP;
import static dev.recallcheck.internal.memories.conversation.ConversationOperation.REPLACE;
import static dev.recallcheck.internal.memories.conversation.ConversationOperation.REPLACE_IF;

import dev.recallcheck.internal.files.Contracts;
import dev.recallcheck.internal.memories.conversation.Conversations;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Model;
import dev.recallcheck.internal.model.OperationType;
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
    store.window =
        contract.find(Conversations.WINDOW).orElse(null) == null
            ? Integer.MAX_VALUE
            : contract.find(Conversations.WINDOW).orElse(null);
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

  /** The verdict of the search that serves every contract, which knows nothing of tracks. */
  static Legality general(Contract contract, List<Call> calls) {
    return general(contract, calls, Budget.full());
  }

  static Legality general(Contract contract, List<Call> calls, Budget budget) {
    History history = History.of(calls);
    Model model = Model.pruned(contract, calls, false);
    return new Judge(contract, history).judgement(history, model, Leniency.NONE, budget).legality();
  }

  static Legality searched(Contract contract, List<Call> calls, Budget budget) {
    Track track = new Track(contract, calls);
    return TrackSearch.of(track, new Neighbours(track), budget);
  }

  private void compare(Sample sample) {
    Track track = new Track(sample.contract(), sample.calls());
    Neighbours neighbours = new Neighbours(track);
    Legality inferred = Inference.of(track, neighbours);
    Legality searched = TrackSearch.of(track, neighbours, Budget.full());
    Legality general = general(sample.contract(), sample.calls());
    Set<Legality> said = EnumSet.of(inferred, searched, general);
    if (said.contains(Legality.ILLEGAL)
        && (said.contains(Legality.LEGAL) || sample.undisturbed())) {
      disagreements.add(List.of(inferred, searched, general) + " on " + sample);
    }
    legal += said.contains(Legality.LEGAL) ? 1 : 0;
    illegal += said.contains(Legality.ILLEGAL) ? 1 : 0;
    inferredLegal += inferred == Legality.LEGAL ? 1 : 0;
    inferredIllegal += inferred == Legality.ILLEGAL ? 1 : 0;
    undecided += searched == Legality.UNDECIDED || general == Legality.UNDECIDED ? 1 : 0;
  }
}
