package dev.recallcheck.internal.model;

import dev.recallcheck.adapter.Caller;
import org.jspecify.annotations.Nullable;

/**
 * The smallest thing that has a state of its own, and so expires or is lost as a whole.
 *
 * @param id null where the memory does not identify its items
 */
public record Place(Caller scope, @Nullable String id) {}
