package dev.recallcheck.internal.memories.conversation;

import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Where the oldest messages of a conversation may be cut off. A cut is the number of messages
 * before it, all of which go unless they are pinned.
 *
 * @param pinned the positions of those that stay on either side of a cut, in order
 * @param turns whether the contract says {@code evicts: turns}
 */
record Eviction(List<Message> messages, List<Integer> pinned, boolean turns) {

  /** One for each choice of pinned messages that the contract leaves to the layer. */
  static List<Eviction> of(Contract contract, List<Message> messages, boolean fromTheStart) {
    boolean turns = contract.find(ConversationKeys.EVICTS).isPresent();
    return SystemRule.of(contract).pins(messages, fromTheStart).stream()
        .map(pinned -> new Eviction(messages, pinned, turns))
        .toList();
  }

  List<Message> kept(int cut) {
    List<Message> after = messages.subList(cut, messages.size());
    return pinned.isEmpty()
        ? after
        : Stream.concat(pinned.stream().filter(at -> at < cut).map(messages::get), after.stream())
            .toList();
  }

  /** The first cut that leaves no more than so many, or else only the pinned ones. */
  int toFit(int room) {
    int cut = 0;
    for (int left = messages.size(); left > room && cut < messages.size(); cut++) {
      left -= pinned.contains(cut) ? 0 : 1;
    }
    return cut;
  }

  /** The cuts that a layer may make in the place of this one. */
  List<Integer> around(int cut) {
    // A tool result is never parted from its call: both go, or both stay.
    List<Integer> cuts =
        new ArrayList<>(
            List.of(onward(cut, Values::isToolResult), back(cut, Values::isToolResult)));
    if (turns && cut > 0) {
      cuts.add(back(cut, Eviction::continuesTurn));
      IntStream.rangeClosed(cut, furthest(cut))
          .forEach(at -> cuts.add(onward(at, Values::isToolResult)));
    }
    return cuts;
  }

  /** The last cut that a layer may make in the place of this one. */
  int furthest(int cut) {
    return onward(cut, turns ? Eviction::continuesTurn : Values::isToolResult);
  }

  /** Whether a cut here would leave the first result of a tool call without that call. */
  boolean partsToolUse(int cut) {
    // Under turns, the call may have gone before its result was written.
    return !turns
        && cut > 0
        && cut < messages.size()
        && Values.isToolResult(messages.get(cut))
        && !messages.get(cut - 1).toolCalls().isEmpty();
  }

  private static boolean continuesTurn(Message message) {
    return !message.role().equals("user");
  }

  private int onward(int cut, Predicate<Message> goes) {
    int at = cut;
    while (at < messages.size() && (pinned.contains(at) || goes.test(messages.get(at)))) {
      at++;
    }
    return at;
  }

  private int back(int cut, Predicate<Message> needsEarlier) {
    int at = cut;
    while (at > 0 && at < messages.size() && needsEarlier.test(messages.get(at))) {
      at--;
    }
    return at;
  }
}
