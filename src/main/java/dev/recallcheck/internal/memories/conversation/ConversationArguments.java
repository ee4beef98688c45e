package dev.recallcheck.internal.memories.conversation;

import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.model.Argument;
import java.util.List;

/** The arguments that only operations on conversations take. */
public final class ConversationArguments {
  /** How many of the newest messages a read asks for. */
  public static final Argument<Integer> LAST = Argument.count("last");

  /** What the conversation must hold for a write to happen. */
  public static final Argument<List<Message>> EXPECTED = Argument.messages("expected", "expected ");

  private ConversationArguments() {}
}
