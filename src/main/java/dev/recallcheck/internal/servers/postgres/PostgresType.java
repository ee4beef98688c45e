package dev.recallcheck.internal.servers.postgres;

import dev.recallcheck.internal.launch.BorrowedServer;
import dev.recallcheck.internal.launch.InstallableType;
import dev.recallcheck.internal.launch.ServerRunner;
import dev.recallcheck.internal.launch.StartedServer;
import dev.recallcheck.internal.wires.postgres.Login;
import dev.recallcheck.internal.wires.postgres.PostgresClient;
import dev.recallcheck.spi.Program;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** PostgreSQL, and how one that we start is configured. */
public final class PostgresType implements InstallableType {
  /** The layer's role and its database. */
  static final String LAYER = "postgres";

  /** A superuser can run programs, so its password is on no command line. */
  static final Login ADMIN = new Login("recallcheck", UUID.randomUUID().toString(), LAYER);

  /**
   * Makes the cluster if there is none, and then runs the command. The last word before the options
   * is the server. That refuses to run as root, so root becomes nobody, and keeps only the right to
   * open any file: a home folder, which holds the install, is seldom open to others.
   */
  private static final String START =
      """
      set -e
      for word; do
        [ "$word" != -D ] || break
        case $word in LD_LIBRARY_PATH=*) export "$word" ;; *) server=$word ;; esac
      done
      initdb=$(readlink -f "$(command -v "$server")")
      initdb=${initdb%/*}/initdb
      as=
      if [ "$(id -u)" = 0 ]; then
        if ! command -v setpriv >/dev/null; then
          echo 'PostgreSQL refuses to run as root. Run as another user, or install setpriv.' >&2
          exit 1
        fi
        as="setpriv --reuid=65534 --regid=65534 --clear-groups --securebits +no_setuid_fixup
          --inh-caps +dac_override --ambient-caps +dac_override"
      fi
      [ -d cluster ] || $as "$initdb" -D cluster --username=recallcheck --pwfile=password \\
        --auth=reject --encoding=UTF8 --locale=C --no-sync
      exec $as "$@" -c "hba_file=$PWD/access"
      """;

  private static final String ACCESS =
      """
      host all recallcheck all password
      host all all all trust
      """;

  private static final List<String> SETTINGS =
      List.of(
          "unix_socket_directories=",
          "max_connections=300",
          "shared_buffers=32MB",
          "TimeZone=UTC",
          // The log is written before each commit's reply, so it survives the process unsynced.
          "fsync=off",
          "full_page_writes=off",
          "wal_level=minimal",
          "max_wal_senders=0",
          "min_wal_size=32MB",
          "max_wal_size=64MB",
          // It would take locks, and change the plans of queries, at times of its own.
          "autovacuum=off",
          // The statement that closes a cycle is then the one that fails, and at once.
          "deadlock_timeout=1ms",
          "jit=off",
          // Anywhere but among the data, a kill would leave them behind.
          "dynamic_shared_memory_type=mmap",
          "log_min_messages=log",
          "log_min_error_statement=panic",
          "log_checkpoints=off");

  @Override
  public String toString() {
    return "postgres";
  }

  @Override
  public String title() {
    return "PostgreSQL";
  }

  @Override
  public boolean keepsExpiries() {
    return true;
  }

  @Override
  public boolean canHold(String text) {
    return text.indexOf('\0') < 0;
  }

  @Override
  public Distribution distribution() {
    return PostgresInstall.DISTRIBUTION;
  }

  @Override
  public Optional<String> lackOf(Path program) {
    return PostgresInstall.hasVectors(program) ? Optional.empty() : Optional.of("pgvector");
  }

  @Override
  public List<String> wrapper() {
    return List.of("/bin/sh", "-c", START, "recallcheck");
  }

  @Override
  public Program program(String identity, boolean persistent) {
    return new Program() {
      @Override
      public List<String> command(String host, int port) {
        List<String> words = new ArrayList<>(List.of(distribution().executable(), "-D", "cluster"));
        words.addAll(List.of("-h", host, "-p", String.valueOf(port)));
        words.addAll(List.of("-c", "cluster_name=" + identity));
        SETTINGS.forEach(setting -> words.addAll(List.of("-c", setting)));
        return words;
      }

      @Override
      public Map<String, String> files(String host, int port) {
        return Map.of("password", ADMIN.password(), "access", ACCESS);
      }

      @Override
      public String stopSignal() {
        return "INT";
      }
    };
  }

  @Override
  public boolean inherits(String variable) {
    return !variable.startsWith("PG");
  }

  @Override
  public boolean forks() {
    return true;
  }

  @Override
  public boolean serves(Socket socket, String identity) throws IOException {
    try (PostgresClient client = new PostgresClient(socket, ADMIN)) {
      return client.query("SHOW cluster_name").equals(List.of(List.of(identity)));
    }
  }

  @Override
  public StartedServer started(ServerRunner runner, boolean pinned) {
    return new StartedPostgres(runner);
  }

  @Override
  public BorrowedServer at(String url) {
    return BorrowedPostgres.at(this, url);
  }
}
