/**
 * Every decision of a run, as a state machine: {@link Scheduler} takes an {@link Event} and gives
 * {@link Decision}s. There is no thread, lock, clock, socket or server here.
 */
@NullMarked
package dev.recallcheck.internal.run.schedule;

import org.jspecify.annotations.NullMarked;
