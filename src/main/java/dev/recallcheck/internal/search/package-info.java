/** The search loop behind both fronts: generate, run, check, shrink, replay and report. */
@NullMarked
package dev.recallcheck.internal.search;

import org.jspecify.annotations.NullMarked;
