/** Runs a scenario to its end, and judges the run: it passed, it failed, or it proves nothing. */
@NullMarked
package dev.recallcheck.internal.judge;

import org.jspecify.annotations.NullMarked;
