package dev.recallcheck.adapter;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The state of a graph after one step, as a layer gives it back.
 *
 * @param parent the id of the checkpoint that it follows; null for a first one
 * @param channels the text that each channel holds
 * @param writes sorted by the path of their task, then by the task, then by their index
 */
public record Checkpoint(
    String namespace,
    String id,
    @Nullable String parent,
    Map<String, String> channels,
    Map<String, @Nullable Object> metadata,
    List<PendingWrite> writes) {

  public Checkpoint {
    Objects.requireNonNull(namespace, "a checkpoint's namespace is null");
    Objects.requireNonNull(id, "a checkpoint's id is null");
    channels = Collections.unmodifiableMap(new TreeMap<>(channels));
    metadata = Metadata.copy(metadata);
    writes = List.copyOf(writes);
  }
}
