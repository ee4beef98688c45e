package dev.recallcheck.internal.memories.checkpoints;

import dev.recallcheck.adapter.Checkpoint;
import dev.recallcheck.adapter.CheckpointMemory;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.adapter.NewCheckpoint;
import dev.recallcheck.adapter.PendingWrite;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** A correct saver that keeps each checkpoint whole, and shares no code with the model. */
class HeapSaver implements CheckpointMemory {
  /** By thread, namespace and id. */
  final Map<List<String>, Checkpoint> checkpoints = new HashMap<>();

  /** By the same, and then by what they are sorted by. */
  final Map<List<String>, SortedMap<String, PendingWrite>> writes = new HashMap<>();

  @Override
  public Set<Feature> features() {
    return Set.of(Feature.STRING_METADATA, Feature.INTEGER_METADATA, Feature.FILTERS);
  }

  @Override
  public synchronized void putCheckpoint(String thread, String namespace, NewCheckpoint given) {
    Map<String, String> channels = inherited(thread, namespace, given);
    channels.put(given.channel(), given.text());
    checkpoints.put(
        List.of(thread, namespace, given.id()),
        new Checkpoint(
            namespace, given.id(), given.parent(), channels, given.metadata(), List.of()));
  }

  Map<String, String> inherited(String thread, String namespace, NewCheckpoint given) {
    Checkpoint parent = checkpoints.get(Arrays.asList(thread, namespace, given.parent()));
    Map<String, String> channels = new HashMap<>(parent == null ? Map.of() : parent.channels());
    channels.remove(given.drops());
    return channels;
  }

  @Override
  public synchronized List<Checkpoint> listThread(String thread) {
    return checkpoints.keySet().stream()
        .filter(key -> key.get(0).equals(thread))
        .map(this::withWrites)
        .sorted(Comparator.comparing(Checkpoint::id).reversed())
        .toList();
  }

  private Checkpoint withWrites(List<String> key) {
    Checkpoint bare = checkpoints.get(key);
    List<PendingWrite> pending = List.copyOf(writes.getOrDefault(key, new TreeMap<>()).values());
    return new Checkpoint(
        bare.namespace(), bare.id(), bare.parent(), bare.channels(), bare.metadata(), pending);
  }

  @Override
  public List<Checkpoint> listCheckpoints(String thread, String namespace) {
    return listThread(thread).stream().filter(each -> each.namespace().equals(namespace)).toList();
  }

  @Override
  public Optional<Checkpoint> getCheckpoint(String thread, String namespace, String id) {
    return listCheckpoints(thread, namespace).stream()
        .filter(each -> each.id().equals(id))
        .findAny();
  }

  @Override
  public Optional<Checkpoint> getLatest(String thread, String namespace) {
    return listCheckpoints(thread, namespace).stream().findFirst();
  }

  @Override
  public List<Checkpoint> findCheckpoints(
      String thread, String namespace, Map<String, Object> filter, String before, Integer limit) {
    return listCheckpoints(thread, namespace).stream()
        .filter(each -> each.metadata().entrySet().containsAll(filter.entrySet()))
        .filter(each -> before == null || each.id().compareTo(before) < 0)
        .limit(limit == null ? Long.MAX_VALUE : limit)
        .toList();
  }

  @Override
  public synchronized void putWrites(
      String thread, String namespace, String id, String path, List<PendingWrite> added) {
    var held = writes.computeIfAbsent(List.of(thread, namespace, id), key -> new TreeMap<>());
    for (int at = 0; at < added.size(); at++) {
      PendingWrite write = added.get(at);
      int special =
          List.of("__resume__", "__interrupt__", "__scheduled__", "__error__")
              .indexOf(write.channel());
      held.merge(
          path + " " + write.task() + " " + position(special < 0 ? at : special - 4),
          write,
          (old, next) -> replaces(special >= 0) ? next : old);
    }
  }

  String position(int index) {
    return String.valueOf(2000 + index);
  }

  boolean replaces(boolean special) {
    return special;
  }

  @Override
  public synchronized void deleteThread(String thread) {
    checkpoints.keySet().removeIf(key -> key.get(0).equals(thread));
    writes.keySet().removeIf(key -> key.get(0).equals(thread));
  }

  @Override
  public synchronized void prune(String thread) {
    for (Checkpoint each : listThread(thread)) {
      if (!getLatest(thread, each.namespace()).orElseThrow().id().equals(each.id())) {
        checkpoints.remove(List.of(thread, each.namespace(), each.id()));
        writes.remove(List.of(thread, each.namespace(), each.id()));
      }
    }
  }
}
