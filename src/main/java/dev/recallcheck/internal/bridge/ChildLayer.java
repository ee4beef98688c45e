package dev.recallcheck.internal.bridge;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.recallcheck.adapter.ConflictException;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.internal.Secrets;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.UserThreads;
import dev.recallcheck.internal.files.OperationJson;
import dev.recallcheck.internal.format.Json;
import dev.recallcheck.internal.format.Node;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.launch.LiveServer;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.run.Layer;
import dev.recallcheck.internal.run.Relayed;
import dev.recallcheck.internal.run.RunContext;
import dev.recallcheck.internal.scenario.Profile;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A layer in a child process, from one {@code open} to the next. */
final class ChildLayer implements Layer {
  /** The engine gives up on a call long before this. */
  private static final Duration FOR_EVER = Duration.ofDays(1);

  private final Bridge bridge;
  private final Child child;
  private final RunContext context;
  private final OpenAnswer opened;
  private final Traits traits;
  private final long logFrom;
  private volatile boolean reported;
  private volatile @Nullable String lastLog;

  /** An error that the child answered with. */
  private static final class RelayedError extends RuntimeException implements Relayed {
    private static final long serialVersionUID = 1L;

    RelayedError(String message) {
      super(message);
    }
  }

  /** The child's refusal of the input. */
  private static final class RelayedRejection extends IllegalArgumentException implements Relayed {
    private static final long serialVersionUID = 1L;

    RelayedRejection(String message) {
      super(message);
    }
  }

  /** The child's refusal of a write because of another writer. */
  private static final class RelayedConflict extends ConflictException implements Relayed {
    private static final long serialVersionUID = 1L;

    RelayedConflict(String message) {
      super(message);
    }
  }

  ChildLayer(
      Bridge bridge,
      Child child,
      RunContext context,
      OpenAnswer opened,
      Traits traits,
      long logFrom) {
    this.bridge = bridge;
    this.child = child;
    this.context = context;
    this.opened = opened;
    this.traits = traits;
    this.logFrom = logFrom;
  }

  static ObjectNode openCall(RunContext context) {
    ObjectNode call = Json.object().put("op", "open");
    putAddress(context, call);
    ObjectNode servers = call.putObject("servers");
    for (LiveServer server : context.ports().keySet()) {
      String name = server.type().toString();
      putAddress(context.server(name), servers.putObject(name));
    }
    call.put("namespace", context.namespace()).put("dir", context.dir().toString());
    call.putObject("embedder")
        .put("url", context.embedderUrl().toString())
        .put("model", context.embedder().model())
        .put("dimensions", context.embedder().dimensions());
    call.putObject("chat")
        .put("url", context.chat().url().toString())
        .put("model", context.chat().model());
    if (context.shared()) {
      call.put("shared", true);
    }
    return call.put("now", context.clock().millis());
  }

  private static void putAddress(Context context, ObjectNode json) {
    json.put("host", context.host()).put("port", context.port());
    if (context.port() != 0) {
      json.put("url", context.url().toString());
    }
  }

  static OpenAnswer greet(Child child, RunContext context) throws Broken {
    try {
      Node answer = Child.await(child.send(openCall(context)), Opener.LIMIT);
      return read(child, answer, "open", OpenAnswer::read);
    } catch (TimeoutException e) {
      String reason = "the child hung: it gave no answer to open in " + Show.duration(Opener.LIMIT);
      throw lapse(child, reason + ". Does it flush its output after each line?");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw lapse(child, "the check was interrupted");
    }
  }

  @Override
  public Profile profile() {
    return opened.profile();
  }

  @Override
  public String contract() {
    return opened.contract();
  }

  @Override
  public Traits traits() {
    return traits;
  }

  @Override
  public Answer call(Operation operation, int client) throws Exception {
    OperationType type = operation.type();
    ObjectNode call = Json.object();
    OperationJson.writeInFull(operation, call);
    call.put("now", context.clock().millis());
    if (context.shared() || traits.shared()) {
      call.put("client", client);
    }
    try {
      return read(
          child, ask(call), type.spelling(), result -> type.answer().read(result, operation));
    } catch (Broken broken) {
      reported = true;
      throw broken;
    }
  }

  /** A call that starts as the instance is closed must not reach the next one in this process. */
  private Node ask(ObjectNode call) throws Broken, InterruptedException, TimeoutException {
    CompletableFuture<Node> answer;
    synchronized (this) {
      if (lastLog != null) {
        throw new IllegalStateException("the instance is closed");
      }
      answer = child.send(call);
    }
    return Child.await(answer, FOR_EVER);
  }

  /** Reads an answer's result, or throws its error. */
  private static <T> T read(Child child, Node answer, String op, Function<Node, T> reader)
      throws Broken {
    try {
      Optional<Node> error = answer.optional("error");
      if (error.isPresent()) {
        String message =
            error.get().optional("message").map(Node::text).map(Secrets::hide).orElse("an error");
        if (error.get().flag("conflict")) {
          throw new RelayedConflict(message);
        }
        throw error.get().flag("rejected")
            ? new RelayedRejection(message)
            : new RelayedError(message);
      }
      // JavaScript leaves out a field that is undefined.
      return reader.apply(answer.entryOrEmpty("result"));
    } catch (SetupException e) {
      String problem = Secrets.hide(String.valueOf(e.getMessage()));
      throw lapse(child, "the child's answer to " + op + " has the wrong shape: " + problem);
    }
  }

  private static Broken lapse(Child child, String reason) {
    child.fail(reason);
    return new Broken(reason);
  }

  @Override
  public boolean computing() {
    return child.computing();
  }

  @Override
  public String log() {
    String last = lastLog;
    return last != null ? last : child.log().since(logFrom);
  }

  @Override
  public void close(boolean abrupt) {
    synchronized (this) {
      lastLog = log();
    }
    Duration limit = abrupt ? bridge.grace() : UserThreads.HANG_LIMIT;
    boolean usable = child.settles(limit) && (!opened.closes() || closes(limit));
    boolean unreported = child.lapse() != null && !reported && !abrupt;
    if (usable || unreported) {
      bridge.takeBack(child);
    } else {
      bridge.discard(child);
    }
  }

  /** No contract speaks of close, so any answer will do. */
  private boolean closes(Duration limit) {
    try {
      Child.await(
          child.send(Json.object().put("op", "close").put("now", context.clock().millis())), limit);
      return true;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    } catch (Broken | TimeoutException e) {
      return false;
    }
  }
}
