package dev.recallcheck.adapter;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One message of a conversation.
 *
 * @param role {@code user}, {@code assistant}, {@code system} or {@code tool}
 * @param metadata JSON values: strings, longs, doubles, booleans, null, lists and maps
 * @param toolCalls the tools that an assistant message calls
 * @param toolCallId the call that a tool message answers
 */
public record Message(
    String role,
    String content,
    Map<String, @Nullable Object> metadata,
    List<ToolCall> toolCalls,
    @Nullable String toolCallId) {

  public Message {
    Objects.requireNonNull(role, "a message's role is null");
    Objects.requireNonNull(content, "a message's content is null");
    metadata = Metadata.copy(metadata);
    toolCalls = List.copyOf(toolCalls);
  }

  /** A message without metadata or tool calls. */
  public Message(String role, String content) {
    this(role, content, Metadata.copy(null));
  }

  /** A message without tool calls. */
  public Message(String role, String content, Map<String, @Nullable Object> metadata) {
    this(role, content, metadata, List.of(), null);
  }

  /** A user message without metadata: all that a layer with no features has to keep. */
  public static Message of(String content) {
    return new Message("user", content);
  }

  public Message withContent(String content) {
    return new Message(role, content, metadata, toolCalls, toolCallId);
  }

  public Message withMetadata(Map<String, @Nullable Object> metadata) {
    return new Message(role, content, metadata, toolCalls, toolCallId);
  }
}
