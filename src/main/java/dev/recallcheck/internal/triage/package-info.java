/**
 * From a failure to a finding. {@link dev.recallcheck.internal.triage.Triage} shrinks it, tells it
 * from those that are known or found already, explains it, and saves its report.
 */
@NullMarked
package dev.recallcheck.internal.triage;

import org.jspecify.annotations.NullMarked;
