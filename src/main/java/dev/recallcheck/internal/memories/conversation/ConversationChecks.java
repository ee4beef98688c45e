package dev.recallcheck.internal.memories.conversation;

import static dev.recallcheck.internal.memories.conversation.ConversationOperation.APPEND;
import static dev.recallcheck.internal.memories.conversation.ConversationOperation.CLEAR;
import static dev.recallcheck.internal.memories.conversation.ConversationOperation.HISTORY;
import static dev.recallcheck.internal.memories.conversation.ConversationOperation.LAST;
import static dev.recallcheck.internal.memories.conversation.ConversationOperation.POP;
import static dev.recallcheck.internal.memories.conversation.ConversationOperation.REPLACE;
import static dev.recallcheck.internal.memories.conversation.ConversationOperation.REPLACE_IF;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.internal.check.Budget;
import dev.recallcheck.internal.check.FirstIllegalCall;
import dev.recallcheck.internal.check.Legality;
import dev.recallcheck.internal.check.MemoryChecks;
import dev.recallcheck.internal.check.ModelEffects;
import dev.recallcheck.internal.check.PlaceView;
import dev.recallcheck.internal.check.Staleness;
import dev.recallcheck.internal.check.Verdict;
import dev.recallcheck.internal.check.WaivedRule;
import dev.recallcheck.internal.check.WrongAnswer;
import dev.recallcheck.internal.memories.conversation.arrays.CallArrays;
import dev.recallcheck.internal.memories.conversation.arrays.IndexSort;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.model.PlaceContent;
import dev.recallcheck.internal.model.Values;
import dev.recallcheck.internal.scenario.History;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The ways to the verdict of the {@link ConversationModel}. Most conversations are decided on
 * {@link CallArrays}, and the rest by the general search on the pruned model.
 */
final class ConversationChecks implements MemoryChecks {
  /** The operations that the faster ways were written for, and what each is to the arrays. */
  private static final Map<OperationType, Byte> KNOWN =
      Map.of(
          HISTORY, CallArrays.READ,
          LAST, CallArrays.READ,
          APPEND, CallArrays.APPEND,
          CLEAR, CallArrays.REPLACE,
          POP, CallArrays.POP,
          REPLACE, CallArrays.REPLACE,
          REPLACE_IF, CallArrays.SWAP);

  @Override
  public ModelEffects effects(Contract contract, History history) {
    return new ConversationEffects(contract, history.calls());
  }

  @Override
  public PlaceView view(Contract contract) {
    return new ConversationView(contract);
  }

  @Override
  public String show(PlaceContent content) {
    return content instanceof Budgeted held
        ? BudgetAnomalies.show(held)
        : HISTORY.show(new Answer.Messages(HeldMessages.in(content)));
  }

  @Override
  public Verdict.Violation compare(
      WrongAnswer wrong, FirstIllegalCall illegalCall, List<Call> proof) {
    if (wrong.witness().type().spansSessions()) {
      return SessionAnomalies.compare(wrong, illegalCall);
    }
    return wrong.contract().forgets()
        ? BudgetAnomalies.compare(wrong, illegalCall)
        : ConversationAnomalies.compare(wrong, illegalCall, proof);
  }

  @Override
  public boolean knows(Contract contract, List<Call> calls) {
    for (Call call : calls) {
      if (!KNOWN.containsKey(call.type()) && !call.type().spansSessions()) {
        return false;
      }
    }
    return ConversationKeys.ALL.containsAll(contract.ownKeys().keySet());
  }

  @Override
  public ModelEffects prunedEffects(Contract contract, History history) {
    return new PrunedEffects(contract, history.calls());
  }

  @Override
  public Optional<Legality> decide(
      Contract contract, History part, Staleness staleness, WaivedRule waived, Budget budget) {
    if (ConversationKeys.hasPolicy(contract)) {
      return Optional.empty();
    }
    Caller first = part.calls().isEmpty() ? null : part.calls().get(0).operation().caller();
    boolean joined = false;
    for (Call call : part.calls()) {
      if (!call.ok() && !(call.outcome() instanceof Outcome.Unknown)) {
        return Optional.empty();
      }
      Caller caller = call.operation().caller();
      // An operation on all sessions joins them, also in a part of the history that ends before it.
      joined |=
          caller.session() == null
              || !caller.session().equals(Objects.requireNonNull(first).session());
    }
    boolean lags = contract.visibility().isWeak();
    if (lags && !joined && ExpirySplit.nothingExpires(contract.expiry(), part.calls())) {
      LaggingReads lagging =
          new LaggingReads(contract, part.calls(), staleness, waived.staleRead());
      CallArrays arrays = arrays(contract, lagging.calls);
      arrays.orderAfter(lagging.ownWrites);
      return verdict(arrays, writesAreStrict(contract, part), budget);
    }
    List<Call> calls = withStaleRead(part.calls(), waived.staleRead());
    boolean strict = !lags && writesAreStrict(contract, part);
    return joined
        ? decideEach(contract, calls, strict, waived, budget)
        : decideOne(contract, calls, strict, waived, budget);
  }

  /** What is not atomic comes apart into calls on each conversation. */
  private static Optional<Legality> decideEach(
      Contract contract, List<Call> calls, boolean strict, WaivedRule waived, Budget budget) {
    UserSessions sessions = new UserSessions(calls);
    Map<Caller, List<Call>> byConversation = new LinkedHashMap<>();
    for (Call call : calls) {
      boolean spans = call.type().spansSessions();
      if (spans
          && (contract.atomic().contains(call.type())
              || sessions.wronglyListed(call).isPresent())) {
        return Optional.empty();
      }
      for (Call part : spans ? sessions.parts(call) : List.of(call)) {
        byConversation
            .computeIfAbsent(part.operation().caller(), key -> new ArrayList<>())
            .add(part);
      }
    }
    return byConversation.values().stream()
        .map(own -> decideOne(contract, own, strict, waived, budget))
        .filter(decided -> !decided.equals(Optional.of(Legality.LEGAL)))
        .findFirst()
        .orElse(Optional.of(Legality.LEGAL));
  }

  /** The arrays are held to the strictest rules, and what those allow, all others do. */
  private static Optional<Legality> decideOne(
      Contract contract,
      List<Call> calls,
      boolean strictContract,
      WaivedRule waived,
      Budget budget) {
    ExpirySplit split = new ExpirySplit(contract.expiry(), calls);
    boolean strict =
        strictContract && split.exact && (split.lives.size() == 1 || !waived.outlivesDeadline());
    for (List<Call> life : split.lives) {
      Optional<Legality> decided = verdict(arrays(contract, life), strict, budget);
      if (decided.orElse(null) != Legality.LEGAL) {
        return decided;
      }
    }
    return split.lives.isEmpty() ? Optional.empty() : Optional.of(Legality.LEGAL);
  }

  /** Empty if the arrays deny what the contract may still allow. */
  private static Optional<Legality> verdict(CallArrays arrays, boolean strict, Budget budget) {
    if (arrays.mayPartToolResults()) {
      return Optional.empty();
    }
    Legality legality = arrays.decide(budget);
    return legality == Legality.LEGAL || (strict && !arrays.hasToolResults())
        ? Optional.of(legality)
        : Optional.empty();
  }

  private static CallArrays arrays(Contract contract, List<Call> calls) {
    int window = contract.find(ConversationKeys.WINDOW).orElse(Integer.MAX_VALUE);
    CallArrays arrays = new CallArrays(new Values(contract.fields()), window, calls.size());
    for (int index : IndexSort.byStart(calls)) {
      Call call = calls.get(index);
      Operation operation = call.operation();
      arrays.add(
          call,
          Objects.requireNonNull(KNOWN.get(call.type())),
          call.type() == LAST ? operation.get(ConversationArguments.LAST) : window,
          call.type() == REPLACE_IF ? operation.get(ConversationArguments.EXPECTED) : List.of());
    }
    return arrays;
  }

  private static boolean writesAreStrict(Contract contract, History part) {
    return contract.atomic().contains(APPEND)
        && contract.atomic().contains(REPLACE)
        && (part.outages().isEmpty() || contract.durability() == Contract.Durability.KILL);
  }

  private static List<Call> withStaleRead(List<Call> calls, @Nullable Call read) {
    if (read == null) {
      return calls;
    }
    List<Call> changed = new ArrayList<>(calls);
    changed.set(calls.indexOf(read), read.starting(read.start().always()));
    return changed;
  }
}
