package dev.recallcheck.internal.explain;

import dev.recallcheck.internal.run.Request;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A known mistake that the requests of a run show.
 *
 * @param seen says only what the requests in {@code evidence} did
 * @param remedy the usual way to mend it
 */
record Cause(String seen, String remedy, List<Request> evidence) {
  static Optional<Cause> of(String seen, String remedy, TracedRequest... evidence) {
    return Optional.of(
        new Cause(seen, remedy, Stream.of(evidence).map(TracedRequest::request).toList()));
  }
}
