package dev.recallcheck.internal.check;

/** What a kind of memory gives to the checker. */
public interface MemoryChecks {}
