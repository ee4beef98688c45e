package dev.recallcheck.internal.run;

import dev.recallcheck.internal.gate.Exchange;
import dev.recallcheck.internal.run.schedule.Move;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.History;
import dev.recallcheck.internal.scenario.Scenario;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A finished run.
 *
 * @param scenario as it ran: each gated race has the schedule that it followed
 * @param moves the decisions in each gated race, by the index of its step
 * @param fired the faults that happened
 * @param openFailure why an instance of the layer could not be opened, which ended the run
 * @param log the end of the log of the first instance that threw or hung, as {@link Layer#log}
 *     gives it
 * @param lapse how a child process died, hung or broke the protocol, if one did
 * @param invalid whether nothing in it counts: the layer met the data of an earlier run, or got
 *     more time to recover than the contract gives
 * @param tripped whether the gate disturbed a client, as when one timed out on a parked request
 * @param slow whether a request was parked for so long that a client may have timed out
 */
public record Run(
    Scenario scenario,
    History history,
    List<Request> requests,
    Map<Integer, List<Move>> moves,
    Set<Fault> fired,
    String namespace,
    @Nullable String openFailure,
    String log,
    @Nullable String lapse,
    boolean invalid,
    boolean tripped,
    boolean slow) {

  /** The requests without those to the embedder and the chat model. */
  Stream<Exchange> sentToServers() {
    return requests.stream().map(Request::exchange).filter(sent -> !sent.toProvider());
  }

  public Run with(History other) {
    return new Run(
        scenario,
        other,
        requests,
        moves,
        fired,
        namespace,
        openFailure,
        log,
        lapse,
        invalid,
        tripped,
        slow);
  }
}
