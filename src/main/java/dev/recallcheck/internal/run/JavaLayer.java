package dev.recallcheck.internal.run;

import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.LongTermMemory;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Kind;
import dev.recallcheck.internal.model.Memory;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.Show;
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
    Set<Kind> kinds = EnumSet.noneOf(Kind.class);
    Memory memory = adapter instanceof ConversationMemory ? Memory.CONVERSATION : Memory.LONG_TERM;
    for (Kind kind : Kind.values()) {
      if (kind.memory() == memory && overrides(kind)) {
        kinds.add(kind);
      }
    }
    return new Profile(kinds, Set.copyOf(adapter.features()));
  }

  private boolean overrides(Kind kind) {
    Class<?> api =
        kind.memory() == Memory.CONVERSATION ? ConversationMemory.class : LongTermMemory.class;
    for (Method declared : api.getDeclaredMethods()) {
      boolean withLast = Arrays.asList(declared.getParameterTypes()).contains(int.class);
      if (declared.getName().equals(kind.spelling()) && withLast == (kind == Kind.LAST)) {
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

  @Override
  public Answer call(Operation operation, int client) throws Exception {
    return adapter instanceof ConversationMemory memory
        ? call(memory, operation)
        : call((LongTermMemory) adapter, operation);
  }

  private static Answer call(ConversationMemory memory, Operation operation) throws Exception {
    String user = operation.caller().user();
    String session = Objects.requireNonNull(operation.caller().session());
    // The layer gets lists of its own, which it may keep or change.
    List<Message> messages = new ArrayList<>(operation.messages());
    if (operation instanceof Operation.ReadHistory read) {
      Integer last = read.last();
      List<Message> history =
          last == null ? memory.history(user, session) : memory.history(user, session, last);
      return new Answer.Messages(list(history, "history"));
    }
    if (operation instanceof Operation.Replace replace && replace.expected() != null) {
      List<Message> expected = new ArrayList<>(replace.expected());
      return new Answer.Flag(memory.replaceIf(user, session, expected, messages));
    }
    switch (operation.kind()) {
      case APPEND -> memory.append(user, session, messages);
      case REPLACE -> memory.replace(user, session, messages);
      case CLEAR -> memory.clear(user, session);
      default -> {
        return new Answer.Messages(returned(memory.pop(user, session), "pop").stream().toList());
      }
    }
    return Answer.DONE;
  }

  private static Answer call(LongTermMemory memory, Operation operation) throws Exception {
    Caller caller = operation.caller();
    if (operation instanceof Operation.Search search) {
      return new Answer.Hits(list(memory.search(caller, search.query()), "search"));
    }
    if (operation instanceof Operation.Update update) {
      memory.update(caller, update.id(), update.text(), update.metadata());
      return Answer.DONE;
    }
    if (operation instanceof Operation.Put put) {
      String id =
          put.readers().isEmpty()
              ? memory.put(caller, put.record())
              : memory.share(caller, put.record(), new LinkedHashSet<>(put.readers()));
      return new Answer.Ids(List.of(returned(id, put.kind().spelling())));
    }
    switch (operation.kind()) {
      case PUT_ALL -> {
        return new Answer.Ids(
            list(memory.putAll(caller, new ArrayList<>(operation.records())), "putAll"));
      }
      case GET -> {
        return hits(returned(memory.get(caller, operation.ids().get(0)), "get").stream().toList());
      }
      case LIST -> {
        return hits(list(memory.list(caller), "list"));
      }
      case DELETE -> memory.delete(caller, operation.ids().get(0));
      default -> memory.deleteAll(caller);
    }
    return Answer.DONE;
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
          abrupt ? Duration.ofMillis(200) : Rig.HANG_LIMIT,
          () -> {
            adapter.close();
            return true;
          });
    } catch (ExecutionException | TimeoutException ignored) {
      // No contract speaks of close, and it often fails on a connection that a fault has cut.
    }
  }
}
