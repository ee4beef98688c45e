package dev.recallcheck.internal.run;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Memory;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.model.Token;
import dev.recallcheck.internal.scenario.Profile;
import dev.recallcheck.internal.scenario.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds out by experiment how much a layer must be given before it forgets something. */
final class Overflows {
  /** No layer may refuse a batch of this size, also with one more item in it. */
  private static final int MOST_ITEMS = 96;

  /** With the most items, the last is past 100,000 tokens of any tokenizer. */
  private static final List<Integer> WORDS = List.of(3, 20, 150, 1100);

  private Overflows() {}

  /** Tries more items, and then longer ones. Null if none of them is enough. */
  static Profile.@Nullable Overflow find(TrialRun trial, Contract contract, Profile profile) {
    List<Profile.Overflow> tries = new ArrayList<>();
    int most = Math.max(MOST_ITEMS, 4 * Math.min(contract.memory().keeps(contract).orElse(0), 500));
    for (int count = 3; count <= most; count *= 2) {
      tries.add(new Profile.Overflow(count, "%s"));
    }
    WORDS.forEach(words -> tries.add(new Profile.Overflow(most, "%s" + " word".repeat(words))));
    Memory memory = contract.memory();
    for (int at = 0; at < tries.size(); at++) {
      Profile.Overflow overflow = tries.get(at);
      Caller caller = memory.caller(profile.features(), "probeuser" + at, "s1", "a1");
      Operation first =
          memory.write(caller, "r1", overflow.text().replace("%s", Token.number(1)), Map.of());
      List<Operation> calls =
          new ArrayList<>(new Step.Invoke(0, 0, first).withCount(overflow.count()).calls());
      // One layer makes room after a write, another before the next, and a third on a read.
      calls.add(memory.write(caller, "r2", Token.number(2), Map.of()));
      calls.add(memory.read(caller, Token.number(1), 1));
      List<Call> all = trial.call(calls).history().calls();
      List<Call> made = all.subList(all.size() - calls.size(), all.size());
      if (trial.execution().broken() || !made.stream().allMatch(Call::ok)) {
        // The search will meet the same, and can tell whether the layer had a right to it.
        return made.stream().anyMatch(call -> call.outcome() instanceof Outcome.Rejected)
            ? null
            : overflow;
      }
      List<String> shown = made.get(made.size() - 1).answer().texts();
      if (!shown.contains(made.get(0).operation().texts().get(0))
          && shown.contains(Token.number(2))) {
        return overflow;
      }
    }
    return null;
  }
}
