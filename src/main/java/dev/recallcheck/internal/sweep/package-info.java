/**
 * The sweep. A {@link dev.recallcheck.internal.sweep.Survey} watches what the layer sends, a {@link
 * dev.recallcheck.internal.sweep.Plan} lists the small cases that follow from that and from the
 * contract, and a {@link dev.recallcheck.internal.sweep.BatchRuns} runs several in one scenario.
 */
@NullMarked
package dev.recallcheck.internal.sweep;

import org.jspecify.annotations.NullMarked;
