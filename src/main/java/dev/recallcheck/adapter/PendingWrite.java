package dev.recallcheck.adapter;

/** What a task has written to a channel since a checkpoint. */
public record PendingWrite(String task, String channel, String text) {}
