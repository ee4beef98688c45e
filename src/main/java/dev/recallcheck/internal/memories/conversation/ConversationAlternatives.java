package dev.recallcheck.internal.memories.conversation;

import dev.recallcheck.internal.triage.Alternatives;

/** The only contract key of a conversation's own is its window. */
final class ConversationAlternatives implements Alternatives {
  @Override
  public String costOfLimit() {
    return "permits data loss: older messages are dropped";
  }
}
