package dev.recallcheck.internal.memories.longterm;

final class RecordAlternatives {}
