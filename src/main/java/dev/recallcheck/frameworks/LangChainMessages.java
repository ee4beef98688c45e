package dev.recallcheck.frameworks;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.ToolCall;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** Translates messages to LangChain4j's and back. Metadata travels as attributes. */
final class LangChainMessages {
  private LangChainMessages() {}

  static void tryOut() {
    fromLibrary(toLibrary(Framework.ONE_OF_EACH_ROLE));
  }

  /** The library may change the list that it is given. */
  static List<ChatMessage> toLibrary(List<Message> messages) {
    return messages.stream()
        .map(LangChainMessages::toLibrary)
        .collect(Collectors.toCollection(ArrayList::new));
  }

  private static ChatMessage toLibrary(Message message) {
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
                  message.toolCalls().stream().map(LangChainMessages::request).toList())
              .attributes(message.metadata())
              .build();
      case "tool" ->
          ToolExecutionResultMessage.builder()
              .id(message.toolCallId())
              .text(message.content())
              .attributes(message.metadata())
              .build();
      default -> {
        if (!message.metadata().isEmpty()) {
          throw new IllegalArgumentException("a system message has no attributes");
        }
        yield SystemMessage.from(message.content());
      }
    };
  }

  static List<Message> fromLibrary(List<ChatMessage> messages) {
    return messages.stream().map(LangChainMessages::fromLibrary).toList();
  }

  private static Message fromLibrary(ChatMessage message) {
    if (message instanceof SystemMessage system) {
      return new Message("system", system.text());
    }
    if (message instanceof AiMessage ai) {
      List<ToolCall> calls =
          ai.toolExecutionRequests().stream()
              .map(request -> new ToolCall(request.id(), request.name(), request.arguments()))
              .toList();
      return new Message(
          "assistant", Objects.requireNonNullElse(ai.text(), ""), ai.attributes(), calls, null);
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
