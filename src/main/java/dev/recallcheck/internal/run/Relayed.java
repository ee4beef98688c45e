package dev.recallcheck.internal.run;

/** Marks an exception that only carries the message of an error in another process. */
public interface Relayed {}
