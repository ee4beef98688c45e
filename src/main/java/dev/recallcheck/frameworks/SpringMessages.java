package dev.recallcheck.frameworks;

import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.ToolCall;
import java.time.temporal.Temporal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.SystemMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage.ToolResponse;
import org.springframework.ai.chat.messages.UserMessage;

/** Translates messages to Spring AI's and back. */
final class SpringMessages {
  /**
   * Spring AI puts a message's role into its metadata. Its schemas give an id 36 characters, which
   * leaves 16 for each of ours.
   */
  static final String CONTRACT =
      """
      addedKeys: [messageType]
      input: {ids: {length: 16}, reservedKeys: [messageType]}
      """;

  private SpringMessages() {}

  static void tryOut() {
    fromLibrary(toLibrary(Framework.ONE_OF_EACH_ROLE));
  }

  static List<org.springframework.ai.chat.messages.Message> toLibrary(List<Message> messages) {
    return messages.stream().map(SpringMessages::toLibrary).toList();
  }

  private static org.springframework.ai.chat.messages.Message toLibrary(Message message) {
    return switch (message.role()) {
      case "user" ->
          UserMessage.builder().text(message.content()).metadata(message.metadata()).build();
      case "assistant" ->
          AssistantMessage.builder()
              .content(message.content())
              .toolCalls(message.toolCalls().stream().map(SpringMessages::toolCall).toList())
              .properties(message.metadata())
              .build();
      case "tool" ->
          ToolResponseMessage.builder()
              .responses(
                  List.of(
                      new ToolResponse(
                          Objects.requireNonNullElse(message.toolCallId(), ""),
                          "",
                          message.content())))
              .metadata(message.metadata())
              .build();
      default ->
          SystemMessage.builder().text(message.content()).metadata(message.metadata()).build();
    };
  }

  static List<Message> fromLibrary(List<org.springframework.ai.chat.messages.Message> messages) {
    return messages.stream().map(SpringMessages::fromLibrary).toList();
  }

  private static Message fromLibrary(org.springframework.ai.chat.messages.Message message) {
    if (message instanceof ToolResponseMessage tool) {
      ToolResponse response = tool.getResponses().get(0);
      return new Message("tool", response.responseData(), metadata(tool), List.of(), response.id());
    }
    List<ToolCall> calls =
        message instanceof AssistantMessage assistant
            ? assistant.getToolCalls().stream()
                .map(call -> new ToolCall(call.id(), call.name(), call.arguments()))
                .toList()
            : List.of();
    return new Message(
        message.getMessageType().getValue(),
        Objects.requireNonNullElse(message.getText(), ""),
        metadata(message),
        calls,
        null);
  }

  /** A value that is no JSON, such as a time, is the library's own. */
  private static Map<String, @Nullable Object> metadata(
      org.springframework.ai.chat.messages.Message message) {
    Map<String, @Nullable Object> metadata = new HashMap<>(message.getMetadata());
    metadata.values().removeIf(value -> value instanceof Enum || value instanceof Temporal);
    return metadata;
  }

  private static AssistantMessage.ToolCall toolCall(ToolCall call) {
    return new AssistantMessage.ToolCall(call.id(), "function", call.name(), call.arguments());
  }
}
