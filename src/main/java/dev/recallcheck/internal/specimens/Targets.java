package dev.recallcheck.internal.specimens;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The built-in layers: the correct ones, and the specimens, which have one mistake each. */
public final class Targets {
  /** How help names them. */
  public static final String NAMES =
      "redis, postgres, chroma, specimen:NAME or another that `list` shows";

  /**
   * One check of the demonstration.
   *
   * @param scenarios null for a search of the usual length
   */
  public record Demo(Target target, @Nullable Integer scenarios, boolean broken) {}

  private Targets() {}

  public static List<Demo> demo() {
    return List.of(
        new Demo(RedisSpecimen.KEY_WITHOUT_USER.target, null, true),
        new Demo(RedisSpecimen.APPEND_RACE.target, null, true),
        new Demo(PostgresSpecimen.UNLOCKED_READ.target, null, true),
        new Demo(ChromaSpecimen.TORN_UPSERT.target, null, true),
        new Demo(Target.REDIS, 72, false),
        new Demo(Target.CHROMA, 12, false));
  }

  public static List<Target> all() {
    List<Target> all =
        new ArrayList<>(
            List.of(
                Target.REDIS,
                PostgresLayer.TARGET,
                Target.CHROMA,
                Target.CHROMA_RAW,
                Target.REDIS_CHROMA));
    all.addAll(PolicyTargets.ALL);
    Stream.of(RedisSpecimen.values()).forEach(specimen -> all.add(specimen.target));
    Stream.of(ChromaSpecimen.values()).forEach(specimen -> all.add(specimen.target));
    Stream.of(CacheSpecimen.values()).forEach(specimen -> all.add(specimen.target));
    Stream.of(PostgresSpecimen.values()).forEach(specimen -> all.add(specimen.target));
    Stream.of(ForgettingSpecimen.values()).forEach(specimen -> all.add(specimen.target));
    Stream.of(FactSpecimen.values()).forEach(specimen -> all.add(specimen.target));
    return all;
  }

  public static Optional<Target> find(String name) {
    return all().stream().filter(target -> target.name().equalsIgnoreCase(name)).findFirst();
  }
}
