package example;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.ToolCall;
import java.util.List;

/** Translates messages to LangChain4j's and back. Metadata travels as attributes. */
final class ChatMessages {
  private ChatMessages() {}

  static ChatMessage toLibrary(Message message) {
    return switch (message.role()) {
      case "user" ->
          UserMessage.builder()
              .addContent(TextContent.from(message.content()))
              .attributes(message.metadata())
              .build();
      case "assistant" ->
          AiMessage.builder()
              .text(message.content())
              .toolExecutionRequests(
                  message.toolCalls().stream().map(ChatMessages::request).toList())
              .attributes(message.metadata())
              .build();
      case "tool" ->
          ToolExecutionResultMessage.builder()
              .id(message.toolCallId())
              .text(message.content())
              .attributes(message.metadata())
              .build();
      default -> throw new IllegalArgumentException("no contract can state the system message");
    };
  }

  static Message fromLibrary(ChatMessage message) {
    if (message instanceof AiMessage ai) {
      List<ToolCall> calls =
          ai.toolExecutionRequests().stream()
              .map(request -> new ToolCall(request.id(), request.name(), request.arguments()))
              .toList();
      return new Message("assistant", ai.text(), ai.attributes(), calls, null);
    }
    if (message instanceof ToolExecutionResultMessage result) {
      return new Message("tool", result.text(), result.attributes(), List.of(), result.id());
    }
    UserMessage user = (UserMessage) message;
    return new Message("user", user.singleText(), user.attributes());
  }

  private static ToolExecutionRequest request(ToolCall call) {
    return ToolExecutionRequest.builder()
        .id(call.id())
        .name(call.name())
        .arguments(call.arguments())
        .build();
  }
}
