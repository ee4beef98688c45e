package dev.recallcheck.internal.run.schedule;

import dev.recallcheck.internal.model.Contract;

/**
 * What the decisions of a run depend on, besides its events.
 *
 * @param shared whether one instance serves every client
 * @param child whether the layer runs in another process
 * @param followsClock whether the layer takes its time from its context
 */
public record Conditions(Contract contract, boolean shared, boolean child, boolean followsClock) {}
