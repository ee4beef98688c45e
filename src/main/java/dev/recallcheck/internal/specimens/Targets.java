package dev.recallcheck.internal.specimens;

import static dev.recallcheck.internal.server.ServerKind.REDIS;

import dev.recallcheck.adapter.Adapter;
import java.util.List;
import java.util.Optional;

/** The built-in layers: the correct ones, and the specimens, which have one mistake each. */
public final class Targets {
  private static final String REDIS_CONTRACT = "redis.yaml";

  private static final List<Target> ALL =
      List.of(
          new Target(
              "redis",
              REDIS,
              REDIS_CONTRACT,
              "Correct conversation memory on Redis",
              RedisLayer::new,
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
              "glob-clear",
              "Clear reads the session id as a pattern",
              RedisKeyMistakes::globClear),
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
              RedisMessageMistakes::lastZero));

  private Targets() {}

  public static List<Target> all() {
    return ALL;
  }

  public static Optional<Target> find(String name) {
    return ALL.stream().filter(target -> target.name().equals(name)).findFirst();
  }

  private static Target redis(String name, String about, Adapter.Factory<?> layer) {
    return new Target("specimen:" + name, REDIS, REDIS_CONTRACT, about, layer, null);
  }
}
