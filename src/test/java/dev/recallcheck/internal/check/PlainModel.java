package dev.recallcheck.internal.check;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.memories.conversation.ConversationModel;
import dev.recallcheck.internal.memories.conversation.HeldMessages;
import dev.recallcheck.internal.memories.longterm.RecordModel;
import dev.recallcheck.internal.memories.longterm.Records;
import dev.recallcheck.internal.memories.longterm.StoredRecord;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Operations;
import dev.recallcheck.internal.model.Place;
import dev.recallcheck.internal.model.Use;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Either memory's plain model behind one face. A state maps callers to their messages, or keys to
 * their records, and has no entry for what is empty.
 */
final class PlainModel {
  final Contract contract;
  final ConversationModel conversations;
  final RecordModel records;

  PlainModel(Contract contract) {
    this.contract = contract;
    this.conversations = new ConversationModel(contract);
    // The small histories have an exactUpTo of 0, or one that they never reach.
    this.records = new RecordModel(contract, false, call -> 1);
  }

  boolean hasRecords() {
    return contract.memory() == Operations.LONG_TERM;
  }

  /** The states that may follow a call that happens at one instant. */
  List<Map<Object, Object>> next(Map<Object, Object> state, Call call) {
    if (hasRecords()) {
      return records.next(recordsIn(state), call).stream()
          .map(next -> Map.<Object, Object>copyOf(next.live()))
          .toList();
    }
    Caller caller = call.operation().caller();
    List<Map<Object, Object>> states = new ArrayList<>();
    for (ConversationModel.Transition result :
        conversations.transitions(call.operation(), new HeldMessages(messagesIn(state, caller)))) {
      if (!call.ok() || result.answer().equals(call.answer())) {
        states.add(
            with(state, caller, result.next().size() == 0 ? null : result.next().messages()));
      }
    }
    return states;
  }

  Use use(Call call) {
    return hasRecords()
        ? records.use(call.type())
        : ((ConversationModel.OnConversation) call.type()).use(call.answer());
  }

  @SuppressWarnings("unchecked")
  static List<Message> messagesIn(Map<Object, Object> state, Caller caller) {
    return (List<Message>) state.getOrDefault(caller, List.of());
  }

  static Records recordsIn(Map<Object, Object> state) {
    Map<Place, StoredRecord> live = new LinkedHashMap<>();
    state.forEach((key, stored) -> live.put((Place) key, (StoredRecord) stored));
    return new Records(live);
  }

  /** A copy with another value under this key; null removes it. */
  static <K, V> Map<K, V> with(Map<K, V> map, K key, V value) {
    Map<K, V> changed = new HashMap<>(map);
    changed.compute(key, (same, old) -> value);
    return changed;
  }
}
