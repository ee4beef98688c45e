package dev.recallcheck.internal.memories.conversation;

import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.model.Contract;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The model of the key {@code system}. It follows "System messages" in docs/policies.md. */
public enum SystemRule {
  /** A system message is like any other. */
  PLAIN,
  /** One that begins the conversation is never evicted. */
  PINNED,
  /** There is at most one, which is never evicted. */
  SINGLE,
  /** None is ever evicted, and an append that brings a new one removes all the earlier ones. */
  SEVERAL;

  static SystemRule of(Contract contract) {
    return contract.find(ConversationKeys.SYSTEM).orElse(PLAIN);
  }

  static boolean isSystem(Message message) {
    return message.role().equals("system");
  }

  /** What an append may leave, before anything is evicted. */
  List<List<Message>> appended(List<Message> held, List<Message> added) {
    if (this == SINGLE) {
      return Stream.of(false, true).map(first -> withOne(held, added, first)).distinct().toList();
    }
    List<Message> all = Stream.concat(held.stream(), added.stream()).toList();
    List<Message> brought = added.stream().filter(SystemRule::isSystem).toList();
    if (this != SEVERAL || brought.isEmpty()) {
      return List.of(all);
    }
    List<Message> renewed =
        Stream.concat(held.stream().filter(each -> !isSystem(each)), added.stream()).toList();
    // A store that stamps its messages makes even an equal one look new.
    return held.containsAll(brought) ? List.of(all, renewed) : List.of(renewed);
  }

  /** An equal system message is ignored. Another takes the place of the old one, first or last. */
  private static List<Message> withOne(List<Message> held, List<Message> added, boolean first) {
    List<Message> all = new ArrayList<>(held);
    for (Message message : added) {
      if (!isSystem(message)) {
        all.add(message);
      } else if (!all.contains(message)) {
        all.removeIf(SystemRule::isSystem);
        all.add(first ? 0 : all.size(), message);
      }
    }
    return all;
  }

  /**
   * Each choice that a layer has of the positions which no eviction touches.
   *
   * @param fromTheStart whether the first of these messages began the conversation
   */
  List<List<Integer>> pins(List<Message> messages, boolean fromTheStart) {
    if (this == PLAIN) {
      return List.of(List.of());
    }
    List<Integer> system =
        IntStream.range(0, messages.size())
            .filter(at -> isSystem(messages.get(at)))
            .boxed()
            .toList();
    if (this != PINNED) {
      return List.of(system);
    }
    if (fromTheStart && system.contains(0)) {
      return List.of(List.of(0));
    }
    // One that only comes to the front by eviction may stay or go.
    return Stream.concat(Stream.of(List.<Integer>of()), system.stream().map(List::of)).toList();
  }
}
