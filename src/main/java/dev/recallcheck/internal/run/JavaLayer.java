package dev.recallcheck.internal.run;

import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.UserThreads;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Memories;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.OperationType.Trait;
import dev.recallcheck.internal.model.OwnOperationType;
import dev.recallcheck.internal.model.UsualForm;
import dev.recallcheck.internal.scenario.Profile;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A layer behind a Java adapter. */
public final class JavaLayer implements Layer {
  private final Adapter adapter;

  private final List<OwnOperationType<?, ?>> own;
  private final Collection<AutoCloseable> closings;
  private final Set<Class<? extends Exception>> rejections;

  public JavaLayer(
      Adapter adapter, List<OwnOperationType<?, ?>> own, Collection<AutoCloseable> closings) {
    this.closings = closings;
    this.adapter = adapter;
    this.own = own;
    this.rejections = rejectionsOf(adapter);
    for (OwnOperationType<?, ?> type : own) {
      if (!type.declared().adapter().isInstance(adapter)) {
        throw new SetupException(
            "the operation %s is done by a %s, and the adapter is a %s"
                .formatted(
                    type, type.declared().adapter().getName(), adapter.getClass().getName()));
      }
    }
  }

  private static Set<Class<? extends Exception>> rejectionsOf(Adapter adapter) {
    try {
      return Set.copyOf(adapter.rejections());
    } catch (RuntimeException e) {
      throw UserThreads.threw("the adapter's rejections()", e);
    }
  }

  public static Layer.Opener opener(Adapter.Factory<?> factory) {
    return context -> {
      try {
        return around(open(factory, context), context);
      } catch (OpenFailed | RuntimeException e) {
        // There is no layer whose end would close what the factory has opened so far.
        context.closings().forEach(resource -> close(resource, false));
        throw e;
      }
    };
  }

  private static Adapter open(Adapter.Factory<?> factory, RunContext context) throws OpenFailed {
    try {
      return UserThreads.within(
          Opener.LIMIT, () -> returned(factory.open(context), "the adapter's factory"));
    } catch (ExecutionException e) {
      throw new OpenFailed(Thrown.describe(Objects.requireNonNullElse(e.getCause(), e)), "", e);
    } catch (TimeoutException e) {
      throw new OpenFailed("it was still opening after " + Show.duration(Opener.LIMIT), "", e);
    }
  }

  private static Layer around(Adapter adapter, RunContext context) {
    try {
      return new JavaLayer(
          adapter, context.setup().contract().additions().operations(), context.closings());
    } catch (RuntimeException e) {
      close(adapter::close, false);
      throw e;
    }
  }

  @Override
  public Profile profile() {
    List<OperationType> offered =
        Memories.of(adapter.getClass()).stream()
            .flatMap(memory -> memory.operations().stream())
            .filter(this::overrides)
            .collect(Collectors.toCollection(ArrayList::new));
    offered.addAll(own);
    return new Profile(offered, Set.copyOf(adapter.features()));
  }

  /** Of two methods with one name, the one with more parameters is the variant's. */
  private boolean overrides(OperationType type) {
    Class<?> api = type.memory().adapter();
    Method declared =
        Stream.of(api.getDeclaredMethods())
            .filter(method -> method.getName().equals(type.spelling()))
            .sorted(Comparator.comparingInt(Method::getParameterCount))
            .toList()
            .get(type.has(Trait.VARIANT) ? 1 : 0);
    try {
      Method own = adapter.getClass().getMethod(declared.getName(), declared.getParameterTypes());
      return own.getDeclaringClass() != api;
    } catch (NoSuchMethodException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public Answer call(Operation operation, int client) throws Exception {
    OperationType type = operation.type();
    if (type.has(Trait.OWN)) {
      Object value = type.call(adapter, operation);
      return type.answer() == UsualForm.VALUE ? Answer.Value.of(value) : Answer.DONE;
    }
    Object result = returned(type.call(adapter, operation), type.spelling());
    List<?> items =
        result instanceof Optional<?> atMostOne
            ? atMostOne.stream().toList()
            : result instanceof List<?> list ? list : List.of(result);
    items.forEach(item -> returned(item, type.spelling() + ", in its list,"));
    return type.answer().of(items);
  }

  @Override
  public String contract() {
    return adapter.contract();
  }

  @Override
  public boolean isRejection(Throwable thrown) {
    return Layer.super.isRejection(thrown)
        || rejections.stream().anyMatch(type -> type.isInstance(thrown));
  }

  private static <T> T returned(@Nullable T value, String method) {
    if (value == null) {
      throw new IllegalStateException(method + " returned null");
    }
    return value;
  }

  @Override
  public void close(boolean abrupt) {
    close(adapter::close, abrupt);
    closings.forEach(resource -> close(resource, abrupt));
  }

  private static void close(AutoCloseable resource, boolean abrupt) {
    try {
      UserThreads.within(
          abrupt ? Duration.ofMillis(200) : UserThreads.HANG_LIMIT,
          () -> {
            resource.close();
            return true;
          });
    } catch (ExecutionException | TimeoutException ignored) {
      // No contract speaks of close, and it often fails on a connection that a fault has cut.
    }
  }
}
