package dev.recallcheck.adapter;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A checkpoint to store. It has the channels of its parent, if that is there, with one of them set.
 *
 * @param channel the one that is set to the text
 * @param drops one of the parent's that it no longer has; null if it keeps them all
 */
public record NewCheckpoint(
    String id,
    @Nullable String parent,
    String channel,
    String text,
    @Nullable String drops,
    Map<String, @Nullable Object> metadata) {}
