package dev.recallcheck.internal.shrink;

import dev.recallcheck.internal.scenario.Step.Invoke;
import dev.recallcheck.internal.scenario.Step.Strike;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Changes the faults that are aimed at the requests of one call. */
final class Strikes {
  private static final int MOST_EARLIER_REQUESTS = 5;

  private Strikes() {}

  /**
   * The call without its faults, and without each one. The later ones stay where they are, or move
   * up, since the retries that they were aimed at may be gone.
   */
  static Stream<Invoke> fewer(Invoke call) {
    List<Invoke> fewer = new ArrayList<>();
    List<Strike> strikes = call.strikes();
    for (int at = 0; at < strikes.size(); at++) {
      Strike dropped = strikes.get(at);
      Strike later = dropped.then();
      fewer.add(keepingFirst(at, call));
      if (later != null) {
        fewer.add(withRest(call, at, later.at(dropped.request())));
        fewer.add(withRest(call, at, later));
      }
    }
    return fewer.stream();
  }

  /** Each fault on an earlier request, and a reset for an orderly close. */
  static Stream<Invoke> plainer(Invoke call) {
    List<Strike> strikes = call.strikes();
    List<Invoke> plainer = new ArrayList<>();
    for (int at = 0; at < strikes.size(); at++) {
      int first = at == 0 ? 1 : strikes.get(at - 1).request() + 1;
      Strike strike = strikes.get(at);
      int last = Math.min(strike.request() - 1, first + MOST_EARLIER_REQUESTS - 1);
      for (int request = first; request <= last; request++) {
        plainer.add(withRest(call, at, strike.at(request)));
      }
    }
    Strike first = call.strike();
    if (first != null && first.orderly()) {
      plainer.add(call.withStrike(new Strike(first.fault(), first.request(), false, first.then())));
    }
    return plainer.stream();
  }

  static Invoke keepingFirst(int count, Invoke call) {
    return call.withStrike(
        call.strikes().stream()
            .limit(count)
            .map(strike -> new Strike(strike.fault(), strike.request(), strike.orderly()))
            .reduce(Strike::followedBy)
            .orElse(null));
  }

  /** The call with other faults from this position on. Its connections end as they did. */
  private static Invoke withRest(Invoke call, int at, Strike rest) {
    Strike kept = keepingFirst(at, call).strike();
    boolean orderly = call.strikes().get(0).orderly();
    return call.withStrike(
        kept == null
            ? new Strike(rest.fault(), rest.request(), orderly, rest.then())
            : kept.followedBy(rest));
  }
}
