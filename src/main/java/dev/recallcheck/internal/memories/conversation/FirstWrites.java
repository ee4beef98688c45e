package dev.recallcheck.internal.memories.conversation;

import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.model.Call;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** When each content was first written. No read shows a state from before that. */
final class FirstWrites {
  private final Map<String, Long> starts = new HashMap<>();

  FirstWrites(List<Call> calls) {
    for (Call call : calls) {
      for (Message message : call.operation().messages()) {
        starts.merge(message.content(), call.start().order(), Math::min);
      }
    }
  }

  /** The order by which a write of each of these had begun; the beginning if there are none. */
  long ofAll(List<Message> messages) {
    long latest = Long.MIN_VALUE;
    for (Message message : messages) {
      latest = Math.max(latest, starts.getOrDefault(message.content(), Long.MIN_VALUE));
    }
    return latest;
  }
}
