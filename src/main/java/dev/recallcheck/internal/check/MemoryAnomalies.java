package dev.recallcheck.internal.check;

/** What a kind of memory gives to the classifier. */
public interface MemoryAnomalies {}
