package dev.recallcheck.internal.check;

import dev.recallcheck.internal.files.Contracts;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Calls;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Moment;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.model.Token;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;

/**
 * A few overlapping calls on a store that keeps to one policy, by code that shares nothing with the
 * models. Most histories then have an answer changed, and may well stay legal.
 */
abstract class PolicyHistory {
  final Random random;
  final Contract contract;
  final List<Call> calls = new ArrayList<>();
  boolean undisturbed = true;
  private int tokens;

  PolicyHistory(Random random, Contract contract) {
    this.random = random;
    this.contract = contract;
  }

  abstract Operation operation(boolean last);

  /** Carries it out. */
  abstract Answer answer(Operation operation);

  /** Another answer to a call. */
  abstract Answer changed(Call call);

  final PolicyHistory run() {
    int instant = 3;
    for (int left = 3 + random.nextInt(4); left >= 0; left--) {
      instant += random.nextInt(left == 0 ? 12 : 5);
      Operation operation = operation(left == 0);
      boolean unknown = left > 0 && random.nextInt(10) == 0;
      Answer answer = unknown && random.nextBoolean() ? Answer.DONE : answer(operation);
      Moment start = Calls.at(instant - random.nextInt(3));
      calls.add(
          new Call(
              calls.size(),
              calls.size(),
              0,
              operation,
              unknown ? Calls.CUT_OFF : new Outcome.Ok(answer),
              start,
              Calls.at(instant + random.nextInt(3))));
    }
    for (int flaws = random.nextInt(3); flaws > 0; flaws--) {
      Call call =
          pick(calls.stream().filter(each -> each.ok() && each.answer() != Answer.DONE).toList());
      calls.set(call.step(), call.ending(new Outcome.Ok(changed(call)), call.end()));
      undisturbed = false;
    }
    return this;
  }

  final <T> List<T> changed(List<T> items, List<T> others) {
    List<T> changed = new ArrayList<>(items);
    switch (items.isEmpty() ? 2 : random.nextInt(4)) {
      case 0 -> Collections.reverse(changed);
      case 2 -> changed.add(random.nextInt(items.size() + 1), pick(others));
      default -> changed.remove(random.nextInt(items.size()));
    }
    return changed;
  }

  final String token() {
    return Token.number(++tokens);
  }

  final String anyToken() {
    return Token.number(1 + random.nextInt(Math.max(1, tokens)));
  }

  final <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  @Override
  public final String toString() {
    return Contracts.toJson(contract)
        + calls.stream()
            .map(
                call ->
                    "%n%d-%d %s %s"
                        .formatted(
                            call.start().order(),
                            call.end().order(),
                            call.operation().show(),
                            !call.ok()
                                ? "unknown"
                                : call.answer() instanceof Answer.Ids ids
                                    ? ids
                                    : call.type().show(call.answer())))
            .collect(Collectors.joining());
  }
}
