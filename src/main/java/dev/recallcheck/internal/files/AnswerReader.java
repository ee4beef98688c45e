package dev.recallcheck.internal.files;

import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.format.Node;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Operation;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Reads the result of an operation. Fields that it does not know are the layer's own business. */
public final class AnswerReader {
  private AnswerReader() {}

  public static Answer read(Operation operation, Node result) {
    return switch (operation.type()) {
      case HISTORY, LAST -> new Answer.Messages(each(result.list(), AnswerReader::message));
      case POP -> new Answer.Messages(each(atMostOne(result), AnswerReader::message));
      case REPLACE_IF -> new Answer.Flag(result.bool());
      case LIST, SEARCH -> new Answer.Hits(each(result.list(), AnswerReader::hit));
      case GET -> new Answer.Hits(each(atMostOne(result), AnswerReader::hit));
      case PUT, SHARE -> new Answer.Ids(List.of(id(result).orElse(operation.ids().get(0))));
      case PUT_ALL ->
          new Answer.Ids(
              result.value() instanceof List
                  ? each(result.list(), item -> id(item).orElseGet(item::string))
                  : operation.ids());
      case APPEND, CLEAR, REPLACE, UPDATE, DELETE, DELETE_ALL -> Answer.DONE;
    };
  }

  private static <T> List<T> each(List<Node> nodes, Function<Node, T> reader) {
    return nodes.stream().map(reader).toList();
  }

  private static List<Node> atMostOne(Node result) {
    return result.value() == null ? List.of() : List.of(result);
  }

  /** The id that a store chose, given bare or inside the record. */
  private static Optional<String> id(Node result) {
    return (result.isMap() ? result.optional("id") : Optional.of(result))
        .filter(node -> node.value() instanceof String || node.value() instanceof Long)
        .map(Node::text);
  }

  private static Message message(Node node) {
    if (node.value() instanceof String content) {
      return Message.of(content);
    }
    return new Message(
        node.optional("role").map(Node::string).orElse("user"),
        node.required("content").string(),
        OperationReader.metadata(node),
        each(
            node.optional("toolCalls").map(Node::list).orElse(List.of()),
            OperationReader::toolCall),
        node.optional("toolCallId").map(Node::string).orElse(null));
  }

  private static Hit hit(Node node) {
    return new Hit(
        new MemoryRecord(
            node.required("id").text(),
            node.required("text").string(),
            OperationReader.metadata(node)),
        node.optional("score")
            .map(n -> n.number(-Double.MAX_VALUE, Double.MAX_VALUE))
            .orElse(null));
  }
}
