package dev.recallcheck.internal.memories.conversation;

import dev.recallcheck.internal.check.MemoryAnomalies;

final class ConversationAnomalies implements MemoryAnomalies {}
