package dev.recallcheck.internal.shrink;

import dev.recallcheck.internal.scenario.Step.Invoke;
import dev.recallcheck.internal.scenario.Step.Strike;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Changes the faults that are aimed at the requests of one call. */
final class Strikes {
  private static final int MOST_EARLIER_REQUESTS = 5;

  private Strikes() {}

  /** The call without each fault. The later ones move up, as its retry may be gone, or stay. */
  static Stream<Invoke> fewer(Invoke call) {
    List<Invoke> fewer = new ArrayList<>();
    for (Strike dropped : call.strikes()) {
      Strike later = dropped.then();
      fewer.add(replacing(call, dropped, later == null ? null : later.at(dropped.request())));
      fewer.add(replacing(call, dropped, later));
    }
    return fewer.stream().distinct();
  }

  /** Each fault on an earlier request, and a reset for an orderly close. */
  static Stream<Invoke> plainer(Invoke call) {
    List<Invoke> plainer = new ArrayList<>();
    int first = 1;
    for (Strike strike : call.strikes()) {
      IntStream.range(first, strike.request())
          .limit(MOST_EARLIER_REQUESTS)
          .forEach(request -> plainer.add(replacing(call, strike, strike.at(request))));
      if (strike.orderly()) {
        Strike reset = new Strike(strike.fault(), strike.request(), false, strike.then());
        plainer.add(replacing(call, strike, reset));
      }
      first = strike.request() + 1;
    }
    return plainer.stream();
  }

  /** The call with other faults in the place of one and all after it. */
  private static Invoke replacing(Invoke call, Strike old, @Nullable Strike rest) {
    Stream<Strike> kept =
        call.strikes().stream().takeWhile(strike -> !strike.equals(old)).map(Strike::alone);
    return call.withStrike(
        Stream.concat(kept, Stream.ofNullable(rest)).reduce(Strike::followedBy).orElse(null));
  }
}
