/** Runs a scenario through a layer, under its schedule and faults, and records the history. */
@NullMarked
package dev.recallcheck.internal.run;

import org.jspecify.annotations.NullMarked;
