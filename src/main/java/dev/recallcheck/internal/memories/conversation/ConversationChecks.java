package dev.recallcheck.internal.memories.conversation;

import dev.recallcheck.internal.check.MemoryChecks;

final class ConversationChecks implements MemoryChecks {}
