package example;

import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.ToolCall;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.ai.chat.memory.repository.jdbc.JdbcChatMemoryRepository;
import org.springframework.ai.chat.messages.AbstractMessage;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage.ToolResponse;
import org.springframework.ai.chat.messages.UserMessage;

/** Translates messages to Spring AI's and back. */
final class ChatMessages {
  private ChatMessages() {}

  static org.springframework.ai.chat.messages.Message toLibrary(Message message) {
    return switch (message.role()) {
      case "user" ->
          UserMessage.builder().text(message.content()).metadata(message.metadata()).build();
      case "assistant" ->
          AssistantMessage.builder()
              .content(message.content())
              .toolCalls(message.toolCalls().stream().map(ChatMessages::toolCall).toList())
              .properties(message.metadata())
              .build();
      case "tool" ->
          ToolResponseMessage.builder()
              .responses(List.of(new ToolResponse(message.toolCallId(), "", message.content())))
              .metadata(message.metadata())
              .build();
      default -> throw new IllegalArgumentException("no contract can state the system message");
    };
  }

  static Message fromLibrary(org.springframework.ai.chat.messages.Message message) {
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
        message.getMessageType().getValue(), message.getText(), metadata(message), calls, null);
  }

  /** Without the role and the time, which the library puts there itself. */
  @SuppressWarnings("removal")
  private static Map<String, Object> metadata(
      org.springframework.ai.chat.messages.Message message) {
    Map<String, Object> metadata = new HashMap<>(message.getMetadata());
    metadata.remove(AbstractMessage.MESSAGE_TYPE);
    metadata.remove(JdbcChatMemoryRepository.CONVERSATION_TS);
    return metadata;
  }

  private static AssistantMessage.ToolCall toolCall(ToolCall call) {
    return new AssistantMessage.ToolCall(call.id(), "function", call.name(), call.arguments());
  }
}
