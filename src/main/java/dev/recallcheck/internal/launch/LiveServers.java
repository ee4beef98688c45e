package dev.recallcheck.internal.launch;

import dev.recallcheck.internal.gate.Exchange;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The servers of a check. A method with the name of one of {@link LiveServer} is for them all. */
public final class LiveServers implements AutoCloseable {
  private final ServerSet type;
  private final List<LiveServer> members;

  private LiveServers(ServerSet type, List<LiveServer> members) {
    this.type = type;
    this.members = List.copyOf(members);
  }

  /** Provides each as {@link Servers#start} does. If one cannot be had, none is left running. */
  public static LiveServers start(List<ServerSpec> specs, Consumer<String> announce) {
    ServerSet type = new ServerSet(specs.stream().map(ServerSpec::type).toList());
    List<LiveServer> started = new ArrayList<>();
    try {
      specs.forEach(spec -> started.add(Servers.start(spec, announce)));
      return new LiveServers(type, started);
    } catch (RuntimeException | Error e) {
      try (LiveServers unused = new LiveServers(type, started)) {
        throw e;
      }
    }
  }

  public ServerSet type() {
    return type;
  }

  public List<LiveServer> members() {
    return members;
  }

  public String description() {
    return members.stream().map(LiveServer::description).collect(Collectors.joining(" and "));
  }

  /** Those that we started, and so may stop. A name that is not null leaves only that one. */
  public List<LiveServer> stoppable(@Nullable String name) {
    return members.stream()
        .filter(server -> server.owned() && (name == null || name.equals(nameOf(server))))
        .toList();
  }

  /** What {@link Exchange#server} gives for the requests to one of them. */
  public String label(LiveServer server) {
    return type.several() ? nameOf(server) : "";
  }

  /** A request to one of them, in a form that cannot be taken for a request to another. */
  public Exchange labelled(LiveServer server, Exchange exchange) {
    return type.several() ? new ServerExchange(nameOf(server), exchange) : exchange;
  }

  /** Empty unless each has one, since a run must record all of its requests or none. */
  public Optional<Map<LiveServer, Integer>> directPorts() {
    Map<LiveServer, Integer> ports = new LinkedHashMap<>();
    members.forEach(server -> server.directPort().ifPresent(port -> ports.put(server, port)));
    return ports.size() == members.size() ? Optional.of(ports) : Optional.empty();
  }

  public void prepare() {
    members.forEach(LiveServer::prepare);
  }

  public boolean metLeftovers() {
    return members.stream().anyMatch(LiveServer::metLeftovers);
  }

  public void renew() {
    members.forEach(LiveServer::renew);
  }

  public void requireSound() {
    members.forEach(LiveServer::requireSound);
  }

  public void requireAlone() {
    members.forEach(LiveServer::requireAlone);
  }

  public void advance(Duration by) {
    members.forEach(server -> server.advance(by));
  }

  /** For a key of a {@link #labelled} exchange. */
  public Optional<Duration> timeToLive(String key) {
    return members.stream()
        .flatMap(server -> keyOn(server, key).flatMap(server::timeToLive).stream())
        .findFirst();
  }

  /** For a key of a {@link #labelled} exchange. */
  public boolean has(String key) {
    return members.stream().anyMatch(server -> keyOn(server, key).filter(server::has).isPresent());
  }

  private Optional<String> keyOn(LiveServer server, String key) {
    return type.several() ? ServerExchange.keyOn(nameOf(server), key) : Optional.of(key);
  }

  private static String nameOf(LiveServer server) {
    return server.type().toString();
  }

  /** Closes each, also if another fails to close. */
  @Override
  public void close() {
    closeFrom(0);
  }

  private void closeFrom(int index) {
    if (index < members.size()) {
      try (LiveServer unused = members.get(index)) {
        closeFrom(index + 1);
      }
    }
  }
}
