package dev.recallcheck.internal.launch;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.recallcheck.internal.Reasons;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.time.Instant;
import java.util.Comparator;
import java.util.stream.Stream;

/** A private folder for a server's or a layer's data, which is removed however the run ends. */
public record TemporaryFolder(Path path, FileChannel lock, Watchdog watchdog)
    implements AutoCloseable {
  private static final String PREFIX = "recallcheck-server-";

  private static final long STARTED =
      ProcessHandle.current().info().startInstant().map(Instant::toEpochMilli).orElse(0L);

  /** With the start time, because in a container every run may have the same process id. */
  private static final String OWN_PREFIX =
      PREFIX + ProcessHandle.current().pid() + "-" + STARTED + "-";

  private static final String LOCK = "in-use.lock";
  private static final Path MEMORY = Path.of("/dev/shm");
  private static final long ROOMY = 1L << 30;

  /** The second try is for a server that was still writing. */
  private static final String REMOVE = "rm -rf \"$1\" || { sleep 1; rm -rf \"$1\"; }";

  /** In memory where there is room, because servers sync to disk as they start and stop. */
  public static TemporaryFolder create() throws IOException {
    OperatingSystem.requireUnix();
    return createIn(MEMORY, Path.of(System.getProperty("java.io.tmpdir")));
  }

  static TemporaryFolder createIn(Path memory, Path disk) throws IOException {
    boolean inMemory = Files.isWritable(memory) && memory.toFile().getUsableSpace() >= ROOMY;
    Path parent = inMemory ? memory : disk;
    Path path = Files.createTempDirectory(parent, OWN_PREFIX).toAbsolutePath();
    Watchdog watchdog = Watchdog.start(REMOVE, path.toString());
    FileChannel lock = FileChannel.open(path.resolve(LOCK), CREATE_NEW, WRITE);
    lock.lock();
    // Tells other runs that the lock was taken once, so that a free lock means a dead owner.
    lock.write(ByteBuffer.allocate(1));
    // An earlier run may have chosen otherwise, and its data may be what fills the memory.
    UserPrincipal user = Files.getOwner(path);
    removeStale(memory, user);
    removeStale(disk, user);
    return new TemporaryFolder(path, lock, watchdog);
  }

  private static void removeStale(Path parent, UserPrincipal user) {
    try (DirectoryStream<Path> folders = Files.newDirectoryStream(parent, PREFIX + "*")) {
      for (Path folder : folders) {
        // Merely opening and closing one of our own lock files would release its lock.
        if (!folder.getFileName().toString().startsWith(OWN_PREFIX)) {
          removeIfStale(folder, user);
        }
      }
    } catch (IOException ignored) {
      // Not every system has both folders.
    }
  }

  private static void removeIfStale(Path folder, UserPrincipal user) {
    try (FileChannel lock = FileChannel.open(folder.resolve(LOCK), WRITE, NOFOLLOW_LINKS)) {
      if (Files.getOwner(folder, NOFOLLOW_LINKS).equals(user)
          && lock.size() > 0
          && lock.tryLock() != null) {
        delete(folder);
      }
    } catch (IOException | IllegalStateException ignored) {
      // Another user's, or another run or thread is removing it.
    }
  }

  /** Deletes a folder with all in it, without following links. */
  public static void delete(Path folder) throws IOException {
    if (!Files.exists(folder, NOFOLLOW_LINKS)) {
      return;
    }
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.deleteIfExists(file);
      }
    } catch (UncheckedIOException e) {
      throw new IOException(Reasons.of(e), e);
    }
  }

  @Override
  public void close() {
    try (lock;
        watchdog) {
      delete(path);
    } catch (IOException ignored) {
      // The watchdog tries again.
    }
  }
}
