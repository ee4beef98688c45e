package dev.recallcheck.internal.memories.conversation.arrays;

import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.model.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the messages of one conversation, and holds the lists that its calls saw. Reads mostly
 * repeat each other, so a list shares its place with an earlier one that it overlaps. Tokens that
 * are neighbours in the cells were neighbours in some list.
 */
final class SeenMessages {
  /** Stands between lists that do not overlap. */
  static final int GAP = -1;

  int[] cells = new int[16];
  int length;
  int tokens;

  private final Values values;
  private final List<Message> originals = new ArrayList<>();
  private final Map<String, Integer> byContent = new HashMap<>();

  /** Hashing a whole message is slow, so only those that share their content are here. */
  private final Map<Message, Integer> variants = new HashMap<>();

  private @Nullable Object[] sources = new Object[16];
  private int[] places = new int[16];
  private int lastGap;

  SeenMessages(Values values) {
    this.values = values;
  }

  /** The same number for messages that the contract takes for equal. */
  int token(Message message) {
    Integer first = byContent.get(message.content());
    if (first == null) {
      byContent.put(message.content(), tokens);
      return newToken(message);
    }
    if (isAlike(originals.get(first), message)) {
      return first;
    }
    variants.putIfAbsent(values.message(originals.get(first)), first);
    Integer known = variants.putIfAbsent(values.message(message), tokens);
    return known == null ? newToken(message) : known;
  }

  private static boolean isAlike(Message a, Message b) {
    return a.role().equals(b.role())
        && a.metadata().equals(b.metadata())
        && ((a.toolCalls().isEmpty() && b.toolCalls().isEmpty())
            || a.toolCalls().equals(b.toolCalls()))
        && Objects.equals(a.toolCallId(), b.toolCallId());
  }

  private int newToken(Message message) {
    originals.add(message);
    if (tokens == places.length) {
      places = Arrays.copyOf(places, tokens * 2);
    }
    return tokens++;
  }

  /** Where these messages stand in the cells, after putting them there if need be. */
  int place(List<Message> list) {
    if (list.isEmpty()) {
      return 0;
    }
    Object[] messages = list.toArray();
    int first = token((Message) messages[0]);
    int at = places[first];
    int shared = at == 0 ? 0 : overlap(at, messages);
    if (shared < messages.length && (at == 0 || at + shared < length)) {
      lastGap = length;
      add(GAP, null);
      at = length;
      shared = 0;
    }
    for (int i = shared; i < messages.length; i++) {
      int token = token((Message) messages[i]);
      if (places[token] <= lastGap) {
        places[token] = length;
      }
      add(token, messages[i]);
    }
    return at;
  }

  @SuppressWarnings("ReferenceEquality") // It only saves a look-up.
  private int overlap(int at, Object[] messages) {
    @Nullable Object[] known = sources;
    int most = Math.min(messages.length, length - at);
    int i = 1;
    while (i < most
        && (known[at + i] == messages[i] || cells[at + i] == token((Message) messages[i]))) {
      i++;
    }
    return i;
  }

  private void add(int token, @Nullable Object source) {
    if (length == cells.length) {
      cells = Arrays.copyOf(cells, length * 2);
      sources = Arrays.copyOf(sources, length * 2);
    }
    sources[length] = source;
    cells[length++] = token;
  }
}
