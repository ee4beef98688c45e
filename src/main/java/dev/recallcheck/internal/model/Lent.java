package dev.recallcheck.internal.model;

import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The collections that one call gives a Java layer. They stay the caller's, who changes them once
 * the call has returned, so that a layer which has kept one shows it.
 */
public final class Lent {
  private static final String CHANGED = "(changed by the caller after the call)";

  private final List<Runnable> changes = new ArrayList<>();

  public List<Message> messages(List<Message> messages) {
    return list(messages, message -> message.withContent(CHANGED));
  }

  public List<MemoryRecord> records(List<MemoryRecord> records) {
    return list(records, record -> record.withText(CHANGED));
  }

  private <T> List<T> list(List<T> items, UnaryOperator<T> change) {
    List<T> copy = new ArrayList<>(items);
    changes.add(() -> copy.replaceAll(change));
    return copy;
  }

  public Map<String, @Nullable Object> metadata(Map<String, @Nullable Object> metadata) {
    Map<String, @Nullable Object> copy = new LinkedHashMap<>(metadata);
    changes.add(() -> copy.put("note", CHANGED));
    return copy;
  }

  /** Changes them all, and passes the call's result on. */
  public <T> T takeBack(T result) {
    changes.forEach(Runnable::run);
    return result;
  }
}
