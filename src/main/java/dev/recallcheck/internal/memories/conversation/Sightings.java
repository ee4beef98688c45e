package dev.recallcheck.internal.memories.conversation;

import static dev.recallcheck.internal.memories.conversation.ConversationOperation.REPLACE_IF;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Place;
import dev.recallcheck.internal.model.Values;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What the reads of a history give away about the order of its appends. Without it, n appends that
 * overlap have n! states until a read tells them apart.
 */
public final class Sightings {
  public static final Sightings NONE = new Sightings(false);

  private static final Message UNSEEN = new Message("unseen", "", new HashMap<>());
  private static final Message UNSEEN_RESULT =
      new Message("tool", "", new HashMap<>(), List.of(), "\0unseen");

  private final boolean blurs;
  private final Set<Message> seen = new HashSet<>();
  private final Map<Sighting, Message> predecessors = new HashMap<>();

  private record Sighting(Caller conversation, Message message) {}

  private Sightings(boolean blurs) {
    this.blurs = blurs;
  }

  public static Sightings in(Contract contract, List<Call> calls) {
    Values values = new Values(contract.fields());
    Sightings sightings = new Sightings(true);
    Map<Sighting, Integer> writes = new HashMap<>();
    for (Call call : calls) {
      Caller caller = call.operation().caller();
      for (Message message : values.messages(call.operation().messages())) {
        writes.merge(new Sighting(caller, message), 1, Integer::sum);
      }
      if (call.type() == REPLACE_IF) {
        sightings.seen.addAll(
            values.messages(call.operation().get(ConversationArguments.EXPECTED)));
      }
      List<Message> read = values.messages(call.answer().messages());
      sightings.seen.addAll(read);
      for (int i = 1; i < read.size(); i++) {
        sightings.predecessors.put(new Sighting(caller, read.get(i)), read.get(i - 1));
      }
    }
    sightings.predecessors.keySet().removeIf(key -> writes.getOrDefault(key, 0) != 1);
    return sightings;
  }

  /** A message that is written once keeps the predecessor that it had when it was appended. */
  boolean mayFollow(Place place, List<Message> held, Message next) {
    Message predecessor = predecessors.get(new Sighting(place.scope(), next));
    return predecessor == null
        || (!held.isEmpty() && held.get(held.size() - 1).equals(predecessor));
  }

  /** Messages that no call ever sees are interchangeable. */
  Message blur(Message message) {
    if (!blurs || seen.contains(message)) {
      return message;
    }
    return ConversationModel.isToolResult(message) ? UNSEEN_RESULT : UNSEEN;
  }
}
