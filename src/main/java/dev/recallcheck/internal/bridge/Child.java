package dev.recallcheck.internal.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.recallcheck.internal.Daemons;
import dev.recallcheck.internal.Debugger;
import dev.recallcheck.internal.Secrets;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.format.Documents;
import dev.recallcheck.internal.format.FileType;
import dev.recallcheck.internal.format.Json;
import dev.recallcheck.internal.format.Node;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.launch.SupervisedProcess;
import dev.recallcheck.internal.run.Layer;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One process of a layer: it numbers the calls, matches the answers, and notices a lapse. */
final class Child implements AutoCloseable {
  /** The smallest integer that a double cannot hold. */
  private static final long BEYOND_DOUBLES = (1L << 53) + 1;

  /** What an empty pipe takes on every system. */
  private static final int PIPE_BYTES = 4096;

  private static final Daemons THREADS = new Daemons("child");
  private static final Duration LAST_WORDS = Duration.ofSeconds(1);
  private static final Duration EXIT_LIMIT = Duration.ofSeconds(2);

  private final SupervisedProcess supervised;
  private final Process process;
  private final ChildLog log = new ChildLog();
  private final Map<Long, CompletableFuture<Node>> unanswered = new HashMap<>();
  private final Thread logReader;

  /** A child that has stopped reading must block none of the threads that give up on it. */
  private final ExecutorService writer = Executors.newSingleThreadExecutor(THREADS);

  private final AtomicLong calls = new AtomicLong();
  private @Nullable String lapse;
  private volatile @Nullable OutOfMemoryError exhaustion;

  Child(ChildCommand command) throws IOException {
    this.supervised = SupervisedProcess.piped(command.words(), variables());
    this.process = supervised.process();
    this.logReader = THREADS.newThread(this::readLog);
    logReader.start();
    THREADS.newThread(this::readAnswers).start();
  }

  /** The gate and the embedder are on loopback, which a proxy cannot reach. */
  private static Map<String, String> variables() {
    List<String> hosts =
        Stream.of(System.getenv("no_proxy"), System.getenv("NO_PROXY"), "127.0.0.1,localhost")
            .filter(list -> list != null && !list.isBlank())
            .distinct()
            .toList();
    // Most clients take a star for all hosts only if it stands alone.
    String direct = hosts.contains("*") ? "*" : String.join(",", hosts);
    return Map.of("RECALLCHECK_CHILD", "1", "no_proxy", direct, "NO_PROXY", direct);
  }

  /** Sends a call. The future holds the whole answer to it. */
  CompletableFuture<Node> send(ObjectNode request) throws Layer.Broken {
    return send(request, calls.incrementAndGet());
  }

  /** Whether its JSON parser rounds large integers, going by how it echoes a call's number. */
  boolean roundsIntegers(ObjectNode request, Duration limit)
      throws Layer.Broken, InterruptedException, TimeoutException {
    return !Objects.equals(
        await(send(request, BEYOND_DOUBLES), limit).required("call").value(), BEYOND_DOUBLES);
  }

  private CompletableFuture<Node> send(ObjectNode request, long call) throws Layer.Broken {
    byte[] line =
        (Json.line(Json.object().put("call", call).setAll(request)) + "\n").getBytes(UTF_8);
    CompletableFuture<Node> answer = new CompletableFuture<>();
    synchronized (this) {
      if (lapse != null) {
        throw broken(lapse);
      }
      unanswered.put(call, answer);
      if (unanswered.size() > 1 || line.length > PIPE_BYTES) {
        writer.execute(() -> write(line));
        return answer;
      }
    }
    // It has read all earlier calls, so this cannot block, and needs no change of thread.
    write(line);
    return answer;
  }

  static Node await(CompletableFuture<Node> answer, Duration limit)
      throws Layer.Broken, InterruptedException, TimeoutException {
    try {
      return Debugger.await(answer, limit);
    } catch (ExecutionException e) {
      throw (Layer.Broken) Objects.requireNonNull(e.getCause());
    }
  }

  private void write(byte[] line) {
    try {
      process.getOutputStream().write(line);
      process.getOutputStream().flush();
    } catch (IOException e) {
      fail(gone("closed its input"));
    }
  }

  private void readAnswers() {
    try (InputStream output = process.getInputStream()) {
      LineReader lines = new LineReader(output);
      for (String line = lines.next(); line != null; line = lines.next()) {
        if (!line.isBlank()) {
          deliver(line);
        }
      }
      fail(gone("closed its output"));
    } catch (IOException e) {
      fail(gone("closed its output"));
    } catch (Layer.Broken broken) {
      fail(String.valueOf(broken.getMessage()));
    } catch (OutOfMemoryError e) {
      exhaustion = e;
      fail("its answer did not fit in memory");
    }
  }

  private Layer.Broken broken(String reason) {
    Layer.Broken broken = new Layer.Broken(reason);
    broken.initCause(exhaustion);
    return broken;
  }

  private void deliver(String line) throws Layer.Broken {
    Node answer;
    try {
      answer = Documents.jsonLine(line, "", 0, FileType.ANSWER);
    } catch (SetupException e) {
      throw printed(
          line,
          line.stripLeading().startsWith("{")
              ? "is " + Secrets.hide(String.valueOf(e.getMessage()))
              : "is not JSON; its own prints belong on standard error");
    }
    if (answer.isMap()
        && answer.entry("call").isEmpty()
        && answer.entry("debugger").map(Node::value).orElse(null) instanceof Boolean attached) {
      Debugger.note(process.toHandle(), attached);
      return;
    }
    CompletableFuture<Node> waiting = null;
    if (answer.isMap() && answer.entry("call").map(Node::value).orElse(null) instanceof Number n) {
      synchronized (this) {
        waiting = unanswered.remove(n.longValue() >= 1L << 53 ? BEYOND_DOUBLES : n.longValue());
      }
    }
    if (waiting == null) {
      throw printed(line, "lacks the \"call\" number of an unanswered call");
    }
    log.answered();
    waiting.complete(answer);
  }

  private static Layer.Broken printed(String line, String problem) {
    return new Layer.Broken(
        "the child printed " + Show.quoted(Secrets.hide(line)) + ", which " + problem);
  }

  private void readLog() {
    byte[] buffer = new byte[1 << 16];
    try (InputStream errors = process.getErrorStream()) {
      for (int count = errors.read(buffer); count >= 0; count = errors.read(buffer)) {
        if (!log.add(buffer, count)) {
          fail("the child flooded its log with over 32 MB");
          return;
        }
      }
    } catch (IOException ignored) {
      // The log ends with the process.
    }
  }

  private String gone(String otherwise) {
    if (!exits(LAST_WORDS)) {
      return "the child " + otherwise;
    }
    int status = process.exitValue();
    return status > 128 && status < 160
        ? "the child died of signal " + (status - 128) + " (exit status " + status + ")"
        : "the child exited with status " + status;
  }

  private boolean exits(Duration limit) {
    process.onExit().completeOnTimeout(process, limit.toMillis(), TimeUnit.MILLISECONDS).join();
    return !process.isAlive();
  }

  /**
   * Kills it. The calls that it has not answered, and all later ones, fail with the first reason.
   */
  void fail(String reason) {
    List<CompletableFuture<Node>> waiting;
    synchronized (this) {
      if (lapse != null) {
        return;
      }
      lapse = reason;
      waiting = List.copyOf(unanswered.values());
      unanswered.clear();
    }
    supervised.close();
    writer.shutdown();
    try {
      if (!Thread.currentThread().equals(logReader)) {
        logReader.join(LAST_WORDS.toMillis());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    waiting.forEach(answer -> answer.completeExceptionally(broken(reason)));
  }

  /** Why it is of no more use; null while it is. */
  synchronized @Nullable String lapse() {
    return lapse;
  }

  /** Waits for the calls that were given up on, and says whether it has answered them all. */
  boolean settles(Duration limit) {
    CompletableFuture<?>[] waiting;
    synchronized (this) {
      waiting = unanswered.values().toArray(CompletableFuture<?>[]::new);
    }
    return CompletableFuture.allOf(waiting)
        .orTimeout(limit.toMillis(), TimeUnit.MILLISECONDS)
        .handle((done, failure) -> failure == null && lapse() == null)
        .join();
  }

  boolean computing() {
    return supervised.computing();
  }

  ChildLog log() {
    return log;
  }

  /** Ends its input, which tells it to exit. */
  synchronized void dismiss() {
    if (lapse == null) {
      writer.execute(
          () -> {
            try {
              process.getOutputStream().close();
            } catch (IOException ignored) {
              // It has gone already.
            }
          });
    }
  }

  /** Gives it a moment to exit after {@link #dismiss}, then kills what is left. */
  @Override
  public void close() {
    exits(EXIT_LIMIT);
    fail("the child was ended");
    supervised.close();
  }
}
