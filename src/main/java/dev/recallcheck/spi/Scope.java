package dev.recallcheck.spi;

import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.LongTermMemory;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The part of a memory that an operation or an invariant of your own is about, and the form in
 * which your code is given it.
 *
 * <pre>{@code
 * check.invariant("holds at most 20", Scope.CONVERSATION, messages -> messages.size() <= 20);
 * }</pre>
 *
 * @param <S> that form
 */
@SuppressWarnings("UnusedTypeParameter") // It types the code that a scope is passed with.
public final class Scope<S> {
  /** The messages of one user and session, oldest first. */
  public static final Scope<List<Message>> CONVERSATION =
      new Scope<>(ConversationMemory.class, false);

  /** One user's conversations that are not empty, in the order of their sessions. */
  public static final Scope<Map<String, List<Message>>> ALL_CONVERSATIONS =
      new Scope<>(ConversationMemory.class, true);

  /** The record of one user and id, if there is one. */
  public static final Scope<Optional<MemoryRecord>> RECORD =
      new Scope<>(LongTermMemory.class, false);

  /** One user's records, in the order of their ids. */
  public static final Scope<Map<String, MemoryRecord>> ALL_RECORDS =
      new Scope<>(LongTermMemory.class, true);

  private final Class<? extends Adapter> memory;
  private final boolean spansUser;

  private Scope(Class<? extends Adapter> memory, boolean spansUser) {
    this.memory = memory;
    this.spansUser = spansUser;
  }

  /** The kind of memory that has it. */
  public Class<? extends Adapter> memory() {
    return memory;
  }

  /** Whether it is all that one user has. */
  public boolean spansUser() {
    return spansUser;
  }
}
