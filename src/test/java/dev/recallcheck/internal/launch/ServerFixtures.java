package dev.recallcheck.internal.launch;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.recallcheck.internal.http.HttpConnection;
import dev.recallcheck.internal.launch.ServerSpec.Launch;
import dev.recallcheck.internal.servers.redis.RedisSocket;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/** What the server tests share. */
public final class ServerFixtures {
  public static final InstallableType REDIS = (InstallableType) ServerTypes.named("redis");
  public static final InstallableType CHROMA = (InstallableType) ServerTypes.named("chroma");
  public static final String COLLECTIONS =
      "/tenants/default_tenant/databases/default_database/collections";

  private static final ObjectMapper JSON = new ObjectMapper();

  private ServerFixtures() {}

  public static ServerSpec process(ServerType type) {
    return new ServerSpec(type, Launch.PROCESS, null, null, true);
  }

  public static LiveServer start(ServerSpec spec) {
    return Servers.start(spec, System.err::println);
  }

  /** What runs the server as a process on this machine. */
  public static List<String> command(InstallableType type) {
    Environment environment = Environment.current();
    return environment
        .find(type.distribution().executable())
        .map(path -> List.of(path.toString()))
        .orElseGet(
            () ->
                new Installer(type.toString(), type.distribution(), environment, line -> {})
                    .provide());
  }

  public static LiveServer borrow(ServerType type, String url) {
    return start(new ServerSpec(type, Launch.AUTO, url, null, true));
  }

  /** A machine with the folder as its home and its only programs, and with no Docker. */
  public static Environment bare(Path folder) {
    return new Environment(
        Map.of(
            "PATH", folder.toString(),
            "HOME", folder.toString(),
            "DOCKER_HOST", "unix://" + folder.resolve("no-docker.sock")));
  }

  public static Environment with(Environment environment, String name, String value) {
    Map<String, String> variables = new HashMap<>(environment.variables());
    variables.put(name, value);
    return new Environment(variables);
  }

  public static Path script(Path file, String body) throws IOException {
    Files.writeString(file, "#!/bin/sh\n" + body + "\n");
    assertThat(file.toFile().setExecutable(true)).isTrue();
    return file;
  }

  /** Runs the class in a new JVM. */
  public static Process launch(Class<?> main, String... arguments) throws IOException {
    return java(main, arguments).start();
  }

  static ProcessBuilder java(Class<?> main, String... arguments) {
    List<String> command = new ArrayList<>();
    command.add(System.getProperty("java.home") + "/bin/java");
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD);
  }

  public static int port(LiveServer server) throws IOException {
    try (Socket socket = server.connect()) {
      return socket.getPort();
    }
  }

  public static Object redis(LiveServer server, Object... command) throws IOException {
    try (RedisSocket client = new RedisSocket(server.connect())) {
      return client.call(command);
    }
  }

  public static Object redisIn(int database, LiveServer server, Object... command)
      throws IOException {
    try (RedisSocket client = new RedisSocket(server.connect())) {
      client.call("SELECT", database);
      return client.call(command);
    }
  }

  public static String info(LiveServer server, String name) throws IOException {
    return ((String) redis(server, "INFO"))
        .lines()
        .filter(line -> line.startsWith(name + ":"))
        .findFirst()
        .orElseThrow()
        .substring(name.length() + 1);
  }

  /** The body is JSON with single quotes. */
  public static JsonNode chroma(LiveServer server, String method, String path, String body)
      throws IOException {
    try (Socket socket = server.connect()) {
      Map<String, String> headers = Map.of("Host", "localhost");
      HttpConnection.Reply reply =
          HttpConnection.sendOn(socket, method, "/api/v2" + path, headers, body.replace('\'', '"'));
      assertThat(reply.status()).as(reply.body()).isEqualTo(200);
      return JSON.readTree(reply.body());
    }
  }

  /** Makes a collection with one record, and returns its path. */
  public static String fill(LiveServer server, String collections, String metadata)
      throws IOException {
    String id = chroma(server, "POST", collections, "{'name':'notes'}").path("id").asText();
    String record = "{'ids':['a'],'embeddings':[[1,2]],'metadatas':[" + metadata + "]}";
    String collection = collections + "/" + id;
    try (Socket socket = server.connect()) {
      String path = "/api/v2" + collection + "/add";
      Map<String, String> headers = Map.of("Host", "localhost");
      assertThat(
              HttpConnection.sendOn(socket, "POST", path, headers, record.replace('\'', '"'))
                  .status())
          .isEqualTo(201);
    }
    return collection;
  }

  /** As JSON with single quotes. */
  public static String metadata(LiveServer server, String collection) throws IOException {
    JsonNode records = chroma(server, "POST", collection + "/get", "{}");
    return records.path("metadatas").toString().replace('"', '\'');
  }

  /** The limit only keeps a broken test from hanging. */
  public static void eventually(String what, Callable<Boolean> condition) throws Exception {
    for (int tries = 0; !condition.call(); tries++) {
      assertThat(tries).as(what).isLessThan(3_000);
      Thread.sleep(10);
    }
  }

  public static boolean listening(int port) {
    try (Socket socket = new Socket(Sockets.LOOPBACK, port)) {
      return socket.isConnected();
    } catch (IOException e) {
      return false;
    }
  }
}
