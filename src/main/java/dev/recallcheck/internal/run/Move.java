package dev.recallcheck.internal.run;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One decision in a gated race.
 *
 * @param choices the invocations that could have moved
 * @param natural the one that could have carried on without a preemption, if any
 */
public record Move(int chosen, List<Integer> choices, @Nullable Integer natural) {}
