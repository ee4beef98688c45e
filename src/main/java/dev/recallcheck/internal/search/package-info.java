/**
 * The search behind both fronts. An {@link dev.recallcheck.internal.search.Engine} is a layer on a
 * running server, and a {@link dev.recallcheck.internal.search.Search} runs the scenarios of its
 * strategies on it, counts what they exercise, and hands each failure to triage.
 */
@NullMarked
package dev.recallcheck.internal.search;

import org.jspecify.annotations.NullMarked;
