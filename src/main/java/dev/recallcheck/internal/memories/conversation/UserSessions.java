package dev.recallcheck.internal.memories.conversation;

import static dev.recallcheck.internal.memories.conversation.ConversationOperation.CLEAR;
import static dev.recallcheck.internal.memories.conversation.ConversationOperation.CLEAR_ALL;
import static dev.recallcheck.internal.memories.conversation.ConversationOperation.HISTORY;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Outcome;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The model of the operations on all sessions of a user. To each conversation, {@code clearAll} is
 * a {@code clear}. To each that it leaves out, {@code listSessions} is a {@code history} that finds
 * nothing.
 */
final class UserSessions {
  /** By user, each conversation that a call names, with the start of the first such call. */
  private final Map<String, Map<Caller, Long>> named = new HashMap<>();

  UserSessions(List<Call> calls) {
    for (Call call : calls) {
      Caller caller = call.operation().caller();
      if (caller.session() != null) {
        named
            .computeIfAbsent(caller.user(), user -> new LinkedHashMap<>())
            .merge(caller, call.start().order(), Math::min);
      }
    }
  }

  Set<Caller> of(String user) {
    return named.getOrDefault(user, Map.of()).keySet();
  }

  /** What such a call is to each conversation of its user. */
  List<Call> parts(Call call) {
    Stream<Caller> all = of(call.operation().caller().user()).stream();
    if (call.type() == CLEAR_ALL) {
      return all.map(each -> call.doing(CLEAR.by(each))).toList();
    }
    Set<String> listed = new HashSet<>(listed(call));
    Outcome nothing = new Outcome.Ok(new Answer.Messages(List.of()));
    return all.filter(each -> call.ok() && !listed.contains(each.session()))
        .map(each -> call.doing(HISTORY.by(each)).ending(nothing, call.end()))
        .toList();
  }

  /** A listed session need hold nothing, but is one that its user has named, and is listed once. */
  Optional<String> wronglyListed(Call call) {
    String user = call.operation().caller().user();
    Map<Caller, Long> own = named.getOrDefault(user, Map.of());
    Set<String> seen = new HashSet<>();
    return listed(call).stream()
        .filter(
            id ->
                !seen.add(id)
                    || own.getOrDefault(new Caller(user, id, null), Long.MAX_VALUE)
                        > call.end().order())
        .findFirst();
  }

  static List<String> listed(Call call) {
    return call.answer() instanceof Answer.Sessions sessions ? sessions.ids() : List.of();
  }
}
