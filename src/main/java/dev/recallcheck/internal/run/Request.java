package dev.recallcheck.internal.run;

import dev.recallcheck.internal.gate.Exchange;
import dev.recallcheck.internal.scenario.Fault;
import org.jspecify.annotations.Nullable;

/**
 * A request that went through the gate.
 *
 * @param order its place among the moments of the run
 * @param fault the fault that fell on it
 */
public record Request(long order, int step, int client, Exchange exchange, @Nullable Fault fault) {}
