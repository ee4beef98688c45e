package dev.recallcheck.internal.files;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.format.Node;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.AnswerForm;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.Rewrite;
import dev.recallcheck.internal.model.UsualForm;
import dev.recallcheck.internal.model.Values;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps one copy of each value of a history, whose reads return the same ones again and again. */
final class SharedValues implements Rewrite {
  private final Map<Caller, Caller> callers = new HashMap<>();
  private final Map<Object, Message> messages = new HashMap<>();
  private final Map<Hit, Hit> hits = new HashMap<>();

  @Override
  public Caller caller(Caller caller) {
    return one(callers, caller, caller);
  }

  @Override
  public Message message(Message message) {
    return one(messages, Values.isBare(message) ? message.content() : message, message);
  }

  /** Reads the result of a call. */
  Answer answer(Node result, Operation operation) {
    AnswerForm form = operation.type().answer();
    List<Message> bare = form == UsualForm.MESSAGES ? bareMessages(result.list()) : null;
    return bare != null ? new Answer.Messages(bare) : answer(form.readStrictly(result, operation));
  }

  /**
   * Most of a long history is lists of texts that have been met before. Null for any other list.
   */
  private @Nullable List<Message> bareMessages(List<Node> items) {
    Message[] bare = new Message[items.size()];
    for (int i = 0; i < bare.length; i++) {
      if (!(items.get(i).value() instanceof String content)) {
        return null;
      }
      Message known = messages.get(content);
      bare[i] = known != null ? known : message(Message.of(content));
    }
    return List.of(bare);
  }

  private Answer answer(Answer answer) {
    if (answer instanceof Answer.Hits) {
      return new Answer.Hits(answer.hits().stream().map(hit -> one(hits, hit, hit)).toList());
    }
    return answer instanceof Answer.Messages
        ? new Answer.Messages(messages(answer.messages()))
        : answer;
  }

  private static <K, V> V one(Map<K, V> known, K key, V value) {
    V first = known.putIfAbsent(key, value);
    return first == null ? value : first;
  }
}
