package dev.recallcheck.internal.specimens;

import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.internal.launch.ServerType;
import org.jspecify.annotations.Nullable;

/**
 * A built-in layer that can be checked by name.
 *
 * @param contract the name of a file in {@code models/}
 * @param about one line for a listing
 * @param oldVersion the layer that runs before an upgrade; null if that is the same layer
 */
public record Target(
    String name,
    ServerType server,
    String contract,
    String about,
    Adapter.Factory<?> layer,
    Adapter.@Nullable Factory<?> oldVersion) {}
