package dev.recallcheck.internal.memories.conversation;

final class ConversationAlternatives {}
