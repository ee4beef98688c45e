package dev.recallcheck.internal.launch;

import dev.recallcheck.internal.SetupException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The types of the servers of a check, in the user's order. It answers as one type does. */
public record ServerSet(List<ServerType> members) {
  public ServerSet {
    members = List.copyOf(members);
    List<String> names = members.stream().map(ServerType::toString).toList();
    for (ServerType type : members) {
      if (Collections.frequency(names, type.toString()) > 1) {
        throw new SetupException(
            "the server " + type + " is named twice; a check has at most one of each type");
      }
      if (!type.gated() && members.size() > 1) {
        throw new SetupException(
            "the server " + type + " means that there is no server, so it cannot be among others");
      }
    }
  }

  /** From one name, or from several with commas between them. */
  public static ServerSet named(String names) {
    return new ServerSet(
        Stream.of(names.split(",", -1)).map(String::strip).map(ServerTypes::named).toList());
  }

  /** The same for what {@link #inReport} gave. */
  public static ServerSet ofReport(String names) {
    return new ServerSet(
        Stream.of(names.split(",", -1)).map(String::strip).map(ServerSet::ofReported).toList());
  }

  private static ServerType ofReported(String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    return lower.startsWith(OwnServerType.PREFIX)
        ? OwnServerType.named(lower.substring(OwnServerType.PREFIX.length()), null)
        : ServerTypes.named(name);
  }

  /** Its names, with a mark on each that is not built in. */
  public String inReport() {
    return members.stream()
        .map(type -> (type.isOwn() ? OwnServerType.PREFIX : "") + type)
        .collect(Collectors.joining(","));
  }

  /** Those that a user's test declares. */
  public List<ServerType> own() {
    return members.stream().filter(ServerType::isOwn).toList();
  }

  /** Each as it is by default. */
  public List<ServerSpec> specs() {
    return members.stream().map(ServerSpec::of).toList();
  }

  public List<String> names() {
    return members.stream().map(ServerType::toString).toList();
  }

  public boolean several() {
    return members.size() > 1;
  }

  /** Whether the other has the same types, in any order. */
  public boolean sameAs(ServerSet other) {
    return Set.copyOf(names()).equals(Set.copyOf(other.names()));
  }

  /** Their names in a sentence, as a choice. */
  public String title() {
    return ServerTypes.choice(members.stream().map(ServerType::title).toList());
  }

  public boolean gated() {
    return members.stream().allMatch(ServerType::gated);
  }

  /** Whether all are emptied between scenarios. */
  public boolean emptied() {
    return members.stream().allMatch(ServerType::emptied);
  }

  /** Whether the time of any can be moved. */
  public boolean keepsExpiries() {
    return members.stream().anyMatch(ServerType::keepsExpiries);
  }

  /** Whether each can store this as text. */
  public boolean canHold(String text) {
    return members.stream().allMatch(type -> type.canHold(text));
  }

  /** That of the slowest. */
  public Duration searchTime() {
    return Collections.max(members.stream().map(ServerType::searchTime).toList());
  }

  /** As {@link #named} takes it. */
  @Override
  public String toString() {
    return String.join(",", names());
  }
}
