package dev.recallcheck.internal.specimens;

import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.launch.ServerSet;

/**
 * A built-in layer that can be checked by name.
 *
 * @param contract the name of a file in {@code models/}
 * @param about one line for a listing
 * @param oldVersion the layer that runs before an upgrade
 */
public record Target(
    String name,
    ServerSet server,
    String contract,
    String about,
    Adapter.Factory<?> layer,
    Adapter.Factory<?> oldVersion) {
  static final Target REDIS =
      of("redis", "redis", "Correct conversation memory on Redis", RedisLayer::new);
  static final Target CHROMA =
      of("chroma", "chroma", "Correct long-term memory on Chroma", ChromaLayer::new);
  static final Target CHROMA_RAW =
      of(
          "chroma-raw",
          "chroma",
          "Chroma as it comes, with none of its defects worked around",
          RawChroma::new);

  static final Target REDIS_CHROMA =
      of(
          "redis-chroma",
          "redis,chroma",
          "Correct long-term memory on Chroma, behind a Redis cache",
          CachedLayer::new);

  static Target of(String name, String server, String about, Adapter.Factory<?> layer) {
    return new Target(name, ServerSet.named(server), name + ".yaml", about, layer, layer);
  }

  /** The same layer under another contract. */
  Target under(String otherContract) {
    return new Target(name, server, otherContract, about, layer, oldVersion);
  }

  /** A layer with a mistake, on this one's server and under its contract. */
  Target specimen(Enum<?> mistake, String about, Adapter.Factory<?> layer) {
    return specimen(mistake, about, layer, layer);
  }

  /** The same for a mistake that shows only in an upgrade. */
  Target specimen(
      Enum<?> mistake, String about, Adapter.Factory<?> layer, Adapter.Factory<?> oldVersion) {
    return new Target("specimen:" + Words.of(mistake), server, contract, about, layer, oldVersion);
  }
}
