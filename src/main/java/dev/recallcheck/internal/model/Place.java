package dev.recallcheck.internal.model;

import dev.recallcheck.adapter.Caller;
import org.jspecify.annotations.Nullable;

/**
 * The smallest thing that has a state: a conversation, or one record.
 *
 * @param id null for a conversation
 */
public record Place(Caller scope, @Nullable String id) {}
