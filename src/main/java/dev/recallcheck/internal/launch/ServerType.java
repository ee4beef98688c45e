package dev.recallcheck.internal.launch;

import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;

/**
 * What a layer keeps its data in. {@link ServerTypes} finds one instance of each type through
 * {@link java.util.ServiceLoader}. A type that RecallCheck can run is a {@link StartableType}.
 */
public interface ServerType {
  Duration USUAL_SEARCH_TIME = Duration.ofSeconds(30);

  /** Its name in flags, reports and messages. */
  @Override
  String toString();

  /** Provides the server, as {@link Servers#start} describes. */
  LiveServer open(ServerSpec spec, Consumer<String> announce, Environment environment);

  /** Its name in a sentence. */
  default String title() {
    return toString();
  }

  /** Whether a user's test declares it. RecallCheck then knows nothing of its insides. */
  default boolean isOwn() {
    return false;
  }

  /** Whether the layer's requests go through the gate. */
  default boolean gated() {
    return true;
  }

  /** Whether it is emptied between scenarios. If not, only their namespaces keep them apart. */
  default boolean emptied() {
    return this instanceof StartableType;
  }

  /** Whether the server is a part of the layer, so that a replay needs the same URL. */
  default boolean isService() {
    return false;
  }

  /** Whether it keeps expiries and a clock of its own, which RecallCheck can move. */
  default boolean keepsExpiries() {
    return false;
  }

  /** Whether one that RecallCheck runs can be told to write nothing to disk. */
  default boolean persistenceIsOptional() {
    return false;
  }

  /** The keys of metadata that it keeps for itself, and that a layer may therefore mishandle. */
  default List<String> reservedKeys() {
    return List.of();
  }

  /** False if it has no way to store this as text, so that a layer may fail on it. */
  default boolean canHold(String text) {
    return true;
  }

  /** How long a search lasts by default: long enough to find each specimen on this server. */
  default Duration searchTime() {
    return USUAL_SEARCH_TIME;
  }
}
