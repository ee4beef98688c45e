package dev.recallcheck.internal.run.schedule;

import dev.recallcheck.internal.gate.Exchange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One decision in a gated race.
 *
 * @param choices the invocations that could have moved
 * @param natural the one that could have carried on without a preemption, if any
 * @param request what the move let through; null unless that was all that it did
 */
public record Move(
    int chosen, List<Integer> choices, @Nullable Integer natural, @Nullable Exchange request) {}
