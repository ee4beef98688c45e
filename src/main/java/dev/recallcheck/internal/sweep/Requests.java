package dev.recallcheck.internal.sweep;

import dev.recallcheck.internal.gate.Exchange;
import dev.recallcheck.internal.run.Request;
import dev.recallcheck.internal.run.Run;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Questions about the requests of one call. */
final class Requests {
  private static final int MOST_OF_A_SHAPE = 3;

  private Requests() {}

  /** Those of an invocation, without any that RecallCheck caused by making its call again. */
  static List<Request> of(int step, Run run) {
    long repeated =
        run.history().calls().stream()
            .filter(call -> call.step() == step)
            .mapToLong(call -> call.start().order())
            .skip(1)
            .findFirst()
            .orElse(Long.MAX_VALUE);
    return run.requests().stream()
        .filter(request -> request.step() == step && request.order() < repeated)
        .toList();
  }

  static List<Exchange> exchanges(List<Request> requests) {
    return requests.stream().map(Request::exchange).toList();
  }

  /** The index after that of the last request which met a fault; 0 if none did. */
  static int response(List<Request> requests) {
    return IntStream.range(0, requests.size())
        .filter(at -> requests.get(at).fault() != null)
        .map(at -> at + 1)
        .max()
        .orElse(0);
  }

  /**
   * Whether the very request that met the last fault was sent again, and none that came before it.
   * A client's own requests, such as a heartbeat, may fall into its pause.
   */
  static boolean resent(List<Request> requests) {
    int response = response(requests);
    if (response == 0) {
      return false;
    }
    List<Exchange> sent = exchanges(requests);
    List<String> earlier = sent.subList(0, response).stream().map(Exchange::shape).toList();
    Exchange struck = sent.get(response - 1);
    return sent.stream()
        .skip(response)
        .filter(later -> earlier.contains(later.shape()))
        .limit(1)
        .anyMatch(
            later ->
                later.shape().equals(struck.shape()) && later.values().equals(struck.values()));
  }

  /**
   * The indexes that stand for all. A call may send one sort of request for each of many items, and
   * then the first few and the last will do.
   */
  static List<Integer> telling(List<Exchange> sent) {
    List<String> shapes = sent.stream().map(Exchange::shape).toList();
    Map<String, Integer> seen = new HashMap<>();
    return IntStream.range(0, sent.size())
        .filter(
            at ->
                seen.merge(shapes.get(at), 1, Integer::sum) <= MOST_OF_A_SHAPE
                    || shapes.lastIndexOf(shapes.get(at)) == at)
        .boxed()
        .toList();
  }

  /**
   * Those of them, from this one on, that may write. A call that is held there has read already.
   */
  static List<Integer> beforeWrites(List<Exchange> sent, int from) {
    return telling(sent).stream().filter(at -> at >= from && !sent.get(at).reads()).toList();
  }

  static boolean mayWrite(List<Exchange> sent) {
    return !sent.stream().allMatch(Exchange::reads);
  }
}
