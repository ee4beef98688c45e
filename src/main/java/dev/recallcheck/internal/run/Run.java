package dev.recallcheck.internal.run;

import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.History;
import dev.recallcheck.internal.scenario.Scenario;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
 * @param tripped whether the run is void: parking a request made a client time out, or the layer
 *     met the data of an earlier run
 * @param slow whether a request was parked for so long that a client may have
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
    boolean tripped,
    boolean slow) {}
