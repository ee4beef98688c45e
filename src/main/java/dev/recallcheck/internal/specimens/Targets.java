package dev.recallcheck.internal.specimens;

import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.internal.launch.ServerType;
import dev.recallcheck.internal.launch.ServerTypes;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The built-in layers: the correct ones, and the specimens, which have one mistake each. */
public final class Targets {
  /** How help names them. */
  public static final String NAMES = "redis, chroma, chroma-raw or specimen:NAME";

  private static final ServerType REDIS = ServerTypes.named("redis");
  private static final ServerType CHROMA = ServerTypes.named("chroma");
  private static final String REDIS_CONTRACT = "redis.yaml";
  private static final String CHROMA_CONTRACT = "chroma.yaml";

  private static final List<Target> ALL =
      List.of(
          new Target(
              "redis",
              REDIS,
              REDIS_CONTRACT,
              "Correct conversation memory on Redis",
              RedisLayer::new,
              null),
          new Target(
              "chroma",
              CHROMA,
              CHROMA_CONTRACT,
              "Correct long-term memory on Chroma",
              ChromaLayer::new,
              null),
          new Target(
              "chroma-raw",
              CHROMA,
              "chroma-raw.yaml",
              "Chroma as it comes, with none of its defects worked around",
              RawChroma::new,
              null),
          redis(
              "key-without-user",
              "Users whose sessions have the same id share a conversation",
              RedisKeyMistakes::keyWithoutUser),
          redis(
              "separator-collision",
              "User and session are joined with a colon that either may contain",
              RedisKeyMistakes::separatorCollision),
          redis(
              "glob-clear", "Clear reads the session id as a pattern", RedisKeyMistakes::globClear),
          redis(
              "append-race",
              "Append reads, then writes back, over whatever came between",
              RedisWriteMistakes::appendRace),
          redis(
              "clear-race",
              "Append notices a racing append, but not a racing clear",
              RedisWriteMistakes::clearRace),
          redis(
              "retry-duplicates",
              "Append is sent again when its connection breaks",
              RedisWriteMistakes::retryDuplicates),
          redis(
              "ttl-not-refreshed",
              "Later appends do not extend a conversation's life",
              RedisExpiryMistakes::ttlNotRefreshed),
          redis(
              "ttl-dropped",
              "A second write makes a conversation permanent",
              RedisExpiryMistakes::ttlDropped),
          redis(
              "expire-separately",
              "The expiry follows the write in a request of its own",
              RedisExpiryMistakes::expireSeparately),
          new Target(
              "specimen:serializer-mismatch",
              REDIS,
              REDIS_CONTRACT,
              "The new version does not know the old version's names for roles",
              RedisLayer::new,
              RedisMessageMistakes::oldRoleNames),
          redis(
              "tool-calls-dropped",
              "Messages are stored without their tool calls",
              RedisMessageMistakes::toolCallsDropped),
          redis(
              "orphan-tool-result",
              "The window cuts between a tool call and its result",
              RedisMessageMistakes::orphanToolResult),
          redis(
              "last-zero",
              "Asking for the last 0 messages gives all of them",
              RedisMessageMistakes::lastZero),
          chroma(
              "unfiltered-search",
              "Search looks through every user's records",
              ChromaScopeMistakes::unfilteredSearch),
          chroma(
              "tenant-prefix",
              "A user gets the first tenant whose name begins with theirs",
              ChromaScopeMistakes::tenantPrefix),
          chroma(
              "shared-invisible",
              "Sharing stores the record and forgets its readers",
              ChromaScopeMistakes::sharedInvisible),
          chroma(
              "delete-all-wipes-others",
              "Deleting one user's records empties the collection",
              ChromaScopeMistakes::deleteAllWipesOthers),
          chroma(
              "reopen-wipes",
              "Opening the layer drops its collection",
              ChromaScopeMistakes::reopenWipes),
          chroma(
              "metadata-omitted",
              "Time and session fields are left out of new records",
              ChromaWriteMistakes::metadataOmitted),
          chroma(
              "stale-metadata",
              "A replaced record inherits the old one's metadata",
              ChromaWriteMistakes::staleMetadata),
          chroma(
              "torn-upsert",
              "Put sets the metadata in a second request, perhaps on another writer's text",
              ChromaWriteMistakes::tornUpsert),
          chroma(
              "update-drops-metadata",
              "Changing a record's text erases its metadata",
              ChromaWriteMistakes::updateDropsMetadata),
          chroma(
              "concurrent-add-lost",
              "Racing writers count the records and pick the same key",
              ConcurrentAddLost::new),
          chroma(
              "nested-metadata-lost",
              "Nested metadata lasts only as long as the process",
              NestedMetadataLost::new),
          chroma(
              "late-index",
              "Search finds a new record 2 seconds after put returns",
              LateIndex::new),
          chroma(
              "silent-cleanup",
              "Records vanish after a week, and nothing says so",
              SilentCleanup::new),
          chroma(
              "embedder-drift",
              "A new model's queries are compared with the old model's vectors",
              ChromaEmbeddingMistakes::embedderDrift),
          chroma(
              "unstable-summary",
              "Records are indexed by a summary that is never the same twice",
              ChromaEmbeddingMistakes::unstableSummary),
          chroma(
              "hidden-threshold",
              "Search drops scores under 0.3 unless told otherwise",
              ChromaReadMistakes::hiddenThreshold),
          chroma(
              "filter-loses-bound",
              "Of two conditions on one key, only the last applies",
              ChromaReadMistakes::filterLosesBound),
          chroma(
              "distance-as-score",
              "The lowest score is applied to the distance, so the best matches go",
              ChromaReadMistakes::distanceAsScore),
          chroma(
              "list-capped",
              "List returns only its first page of 20",
              ChromaReadMistakes::listCapped));

  /**
   * One check of the demonstration.
   *
   * @param scenarios null for a search of the usual length
   */
  public record Demo(Target target, @Nullable Integer scenarios, boolean broken) {}

  private Targets() {}

  public static List<Demo> demo() {
    return List.of(
        new Demo(find("specimen:key-without-user").orElseThrow(), null, true),
        new Demo(find("specimen:append-race").orElseThrow(), null, true),
        new Demo(find("specimen:torn-upsert").orElseThrow(), null, true),
        new Demo(find("redis").orElseThrow(), 72, false),
        new Demo(find("chroma").orElseThrow(), 12, false));
  }

  public static List<Target> all() {
    return ALL;
  }

  public static Optional<Target> find(String name) {
    return ALL.stream().filter(target -> target.name().equalsIgnoreCase(name)).findFirst();
  }

  private static Target redis(String name, String about, Adapter.Factory<?> layer) {
    return new Target("specimen:" + name, REDIS, REDIS_CONTRACT, about, layer, null);
  }

  private static Target chroma(String name, String about, Adapter.Factory<?> layer) {
    return new Target("specimen:" + name, CHROMA, CHROMA_CONTRACT, about, layer, null);
  }
}
