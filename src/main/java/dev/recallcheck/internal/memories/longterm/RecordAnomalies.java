package dev.recallcheck.internal.memories.longterm;

import dev.recallcheck.internal.check.MemoryAnomalies;

final class RecordAnomalies implements MemoryAnomalies {}
