package dev.recallcheck.internal.files;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Rewrite;
import dev.recallcheck.internal.model.Values;
import java.util.HashMap;
import java.util.Map;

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

  Answer answer(Answer answer) {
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
