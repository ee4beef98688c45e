package dev.recallcheck.internal.memories.longterm;

import dev.recallcheck.internal.check.MemoryChecks;

final class RecordChecks implements MemoryChecks {}
