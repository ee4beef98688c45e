package dev.recallcheck.spi;

import dev.recallcheck.ListMemory;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.Message;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Combinators;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Transaction;

/** A correct layer on Redis with operations that RecallCheck does not know, and their models. */
class EditableChat extends ListMemory {
  static final OwnOperation<List<Message>, Integer> REMOVE_AT =
      OwnOperation.of("removeAt", Scope.CONVERSATION, Arbitraries.integers().between(0, 3))
          .leaving(
              (messages, call) -> {
                if (call.argument() < messages.size()) {
                  messages.remove((int) call.argument());
                }
                return messages;
              })
          .doneBy(
              EditableChat.class, (chat, call) -> chat.removeAt(chat.key(call), call.argument()));

  static final OwnOperation<List<Message>, Paging> PAGE =
      OwnOperation.of(
              "page",
              Scope.CONVERSATION,
              Combinators.combine(
                      Arbitraries.integers().between(0, 50), Arbitraries.integers().between(1, 50))
                  .as(Paging::new))
          .answering(
              (messages, call) ->
                  new Page(
                      messages.stream()
                          .skip(call.argument().from())
                          .limit(call.argument().size())
                          .toList(),
                      messages.size()))
          .answeredBy(
              EditableChat.class,
              (chat, call) -> chat.page(call.user(), call.session(), call.argument()));

  static final OwnOperation<Map<String, List<Message>>, Void> EXPORT =
      OwnOperation.of("export", Scope.ALL_CONVERSATIONS)
          .answering((sessions, call) -> sessions)
          .answeredBy(EditableChat.class, (chat, call) -> chat.export(call.user()));

  static final OwnOperation<Map<String, List<Message>>, Void> ERASE =
      OwnOperation.of("erase", Scope.ALL_CONVERSATIONS)
          .leaving((sessions, call) -> Map.of())
          .doneBy(EditableChat.class, (chat, call) -> chat.erase(call.user()));

  static final OwnOperation<List<Message>, Void> PREPEND =
      OwnOperation.of("prepend", Scope.CONVERSATION)
          .withText()
          .leaving(
              (messages, call) -> {
                messages.add(0, Message.of(call.text()));
                return messages;
              })
          .answering((messages, call) -> messages.size() + 1)
          .answeredBy(
              EditableChat.class,
              (chat, call) -> chat.use(redis -> redis.lpush(chat.key(call), call.text())));

  private static final String REMOVE =
      """
      if redis.call('LLEN', KEYS[1]) > tonumber(ARGV[1]) then
        redis.call('LSET', KEYS[1], ARGV[1], KEYS[1])
        redis.call('LREM', KEYS[1], 1, KEYS[1])
      end""";

  record Paging(int from, int size) {}

  record Page(List<Message> messages, long total) {}

  EditableChat(Context context) {
    super(context);
  }

  <T> T use(Function<Jedis, T> work) {
    try (Jedis redis = connect()) {
      return work.apply(redis);
    }
  }

  String key(OwnCall<?> call) {
    return key(call.user(), call.session());
  }

  void removeAt(String key, int index) {
    use(redis -> redis.eval(REMOVE, 1, key, String.valueOf(index)));
  }

  Page page(String user, String session, Paging paging) throws Exception {
    List<Message> all = history(user, session);
    return new Page(all.stream().skip(paging.from).limit(paging.size).toList(), all.size());
  }

  List<String> sessions(String user) {
    String start = key(user, "");
    return use(redis -> redis.keys("*")).stream()
        .filter(key -> key.startsWith(start))
        .map(key -> key.substring(start.length()))
        .sorted()
        .toList();
  }

  Map<String, List<Message>> export(String user) throws Exception {
    Map<String, List<Message>> all = new HashMap<>();
    for (String session : sessions(user)) {
      all.put(session, history(user, session));
    }
    return all;
  }

  void erase(String user) {
    sessions(user).forEach(session -> use(redis -> redis.del(key(user, session))));
  }

  /** Its removal reads the list, and then writes it anew. */
  static final class Racy extends EditableChat {
    Racy(Context context) {
      super(context);
    }

    @Override
    void removeAt(String key, int index) {
      try (Jedis redis = connect()) {
        List<String> all = new ArrayList<>(redis.lrange(key, 0, -1));
        if (index < all.size()) {
          all.remove(index);
          Transaction write = redis.multi();
          write.del(key);
          all.forEach(text -> write.rpush(key, text));
          write.exec();
        }
      }
    }
  }
}
