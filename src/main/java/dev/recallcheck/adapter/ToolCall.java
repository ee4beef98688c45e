package dev.recallcheck.adapter;

/**
 * An assistant's request to run a tool.
 *
 * @param arguments a JSON object, as text
 */
public record ToolCall(String id, String name, String arguments) {}
