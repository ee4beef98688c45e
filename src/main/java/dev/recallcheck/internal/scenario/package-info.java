/** Scenarios and histories: the immutable data that flows through the engine. */
@NullMarked
package dev.recallcheck.internal.scenario;

import org.jspecify.annotations.NullMarked;
