package dev.recallcheck.internal.memories.conversation;

import dev.recallcheck.internal.check.MemoryChecks;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Content;

final class ConversationChecks implements MemoryChecks {
  @Override
  public String show(Content content) {
    return ConversationOperation.HISTORY.show(new Answer.Messages(HeldMessages.in(content)));
  }
}
