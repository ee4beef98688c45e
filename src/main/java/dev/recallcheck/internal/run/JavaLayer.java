package dev.recallcheck.internal.run;

import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.LongTermMemory;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Memory;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.scenario.Profile;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** A layer behind a Java adapter. */
public final class JavaLayer implements Layer {
  private final Adapter adapter;

  public JavaLayer(Adapter adapter) {
    this.adapter = adapter;
  }

  public static Layer.Opener opener(Adapter.Factory<?> factory) {
    return context -> {
      try {
        return new JavaLayer(
            Threads.within(
                Opener.LIMIT, () -> returned(factory.open(context), "the adapter's factory")));
      } catch (ExecutionException e) {
        throw new OpenFailed(Thrown.describe(Objects.requireNonNullElse(e.getCause(), e)), "", e);
      } catch (TimeoutException e) {
        throw new OpenFailed("it was still opening after " + Show.duration(Opener.LIMIT), "", e);
      }
    };
  }

  @Override
  public Profile profile() {
    Set<OperationType> kinds = EnumSet.noneOf(OperationType.class);
    Memory memory = adapter instanceof ConversationMemory ? Memory.CONVERSATION : Memory.LONG_TERM;
    for (OperationType kind : OperationType.values()) {
      if (kind.memory() == memory && overrides(kind)) {
        kinds.add(kind);
      }
    }
    return new Profile(kinds, Set.copyOf(adapter.features()));
  }

  private boolean overrides(OperationType kind) {
    Class<?> api =
        kind.memory() == Memory.CONVERSATION ? ConversationMemory.class : LongTermMemory.class;
    for (Method declared : api.getDeclaredMethods()) {
      boolean withLast = Arrays.asList(declared.getParameterTypes()).contains(int.class);
      if (declared.getName().equals(kind.spelling()) && withLast == (kind == OperationType.LAST)) {
        try {
          return adapter
                  .getClass()
                  .getMethod(declared.getName(), declared.getParameterTypes())
                  .getDeclaringClass()
              != api;
        } catch (NoSuchMethodException notThisKindOfAdapter) {
          return false;
        }
      }
    }
    return false;
  }

  /** It has no default, so that a new kind of operation does not compile until it is called. */
  @Override
  public Answer call(Operation operation, int client) throws Exception {
    Caller caller = operation.caller();
    String user = caller.user();
    // The layer gets lists of its own, which it may keep or change.
    List<Message> messages = new ArrayList<>(operation.messages());
    return switch (operation.type()) {
      case HISTORY -> history(conversation().history(user, session(caller)));
      case LAST -> {
        int last = Objects.requireNonNull(((Operation.ReadHistory) operation).last());
        yield history(conversation().history(user, session(caller), last));
      }
      case APPEND -> {
        conversation().append(user, session(caller), messages);
        yield Answer.DONE;
      }
      case CLEAR -> {
        conversation().clear(user, session(caller));
        yield Answer.DONE;
      }
      case POP ->
          new Answer.Messages(
              returned(conversation().pop(user, session(caller)), "pop").stream().toList());
      case REPLACE -> {
        conversation().replace(user, session(caller), messages);
        yield Answer.DONE;
      }
      case REPLACE_IF -> {
        List<Message> expected =
            new ArrayList<>(Objects.requireNonNull(((Operation.Replace) operation).expected()));
        yield new Answer.Flag(conversation().replaceIf(user, session(caller), expected, messages));
      }
      case GET ->
          hits(returned(longTerm().get(caller, operation.ids().get(0)), "get").stream().toList());
      case LIST -> hits(list(longTerm().list(caller), "list"));
      case SEARCH ->
          new Answer.Hits(
              list(longTerm().search(caller, ((Operation.Search) operation).query()), "search"));
      case PUT -> id(longTerm().put(caller, operation.records().get(0)), "put");
      case DELETE -> {
        longTerm().delete(caller, operation.ids().get(0));
        yield Answer.DONE;
      }
      case DELETE_ALL -> {
        longTerm().deleteAll(caller);
        yield Answer.DONE;
      }
      case UPDATE -> {
        Operation.Update update = (Operation.Update) operation;
        longTerm().update(caller, update.id(), update.text(), update.metadata());
        yield Answer.DONE;
      }
      case PUT_ALL ->
          new Answer.Ids(
              list(longTerm().putAll(caller, new ArrayList<>(operation.records())), "putAll"));
      case SHARE -> {
        Set<String> readers = new LinkedHashSet<>(operation.readers());
        yield id(longTerm().share(caller, operation.records().get(0), readers), "share");
      }
    };
  }

  private ConversationMemory conversation() {
    return (ConversationMemory) adapter;
  }

  private LongTermMemory longTerm() {
    return (LongTermMemory) adapter;
  }

  private static String session(Caller caller) {
    return Objects.requireNonNull(caller.session());
  }

  private static Answer history(@Nullable List<Message> messages) {
    return new Answer.Messages(list(messages, "history"));
  }

  private static Answer id(@Nullable String id, String method) {
    return new Answer.Ids(List.of(returned(id, method)));
  }

  private static Answer hits(List<MemoryRecord> records) {
    return new Answer.Hits(records.stream().map(Hit::new).toList());
  }

  private static <T> List<T> list(@Nullable List<T> items, String method) {
    return returned(items, method).stream()
        .map(item -> returned(item, method + ", in its list,"))
        .toList();
  }

  private static <T> T returned(@Nullable T value, String method) {
    if (value == null) {
      throw new IllegalStateException(method + " returned null");
    }
    return value;
  }

  @Override
  public void close(boolean abrupt) {
    try {
      Threads.within(
          abrupt ? Duration.ofMillis(200) : Setup.HANG_LIMIT,
          () -> {
            adapter.close();
            return true;
          });
    } catch (ExecutionException | TimeoutException ignored) {
      // No contract speaks of close, and it often fails on a connection that a fault has cut.
    }
  }
}
