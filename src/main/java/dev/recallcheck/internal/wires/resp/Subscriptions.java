package dev.recallcheck.internal.wires.resp;

import dev.recallcheck.internal.gate.Handling;
import dev.recallcheck.internal.gate.Input;
import dev.recallcheck.internal.gate.Keywords;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Tells replies from pub/sub traffic. A change of subscriptions has any number of confirmations, so
 * the gate follows it with a PING of its own, whose echo marks their end.
 */
final class Subscriptions {
  private static final Set<String> CHANGES =
      Keywords.of("SUBSCRIBE PSUBSCRIBE SSUBSCRIBE UNSUBSCRIBE PUNSUBSCRIBE SUNSUBSCRIBE");
  private static final String MARKER = "recallcheck-" + UUID.randomUUID();

  /** Whether messages come as plain arrays, as they do to a RESP2 subscriber. */
  private boolean arraysAreMessages;

  static boolean areChangedBy(Command command) {
    return CHANGES.contains(command.name());
  }

  static Handling handle(Command command) {
    ByteArrayOutputStream both = new ByteArrayOutputStream();
    both.writeBytes(command.encode());
    both.writeBytes(Command.of("PING", MARKER).encode());
    return new Handling(both.toByteArray(), echo -> new byte[0], Set.of(), MARKER);
  }

  /** Whether the frame just read is the answer to the oldest request. */
  boolean answers(char type, Input server, @Nullable Object awaited) {
    boolean markerDue = MARKER.equals(awaited);
    if (type == '>') {
      return false;
    }
    if (!markerDue && !arraysAreMessages) {
      return true;
    }
    RespValue value = RespValue.of(server.frame());
    List<RespValue> items = value.items();
    boolean pong = items.size() == 2 && items.get(0).text().equals("pong");
    if (markerDue) {
      boolean marker = (pong ? items.get(1) : value).text().equals(MARKER);
      if (marker) {
        // Only a RESP2 subscriber has its PING answered with an array.
        arraysAreMessages = pong;
      }
      return marker;
    }
    if (type == '+' && value.text().equals("RESET")) {
      arraysAreMessages = false;
    }
    return pong || type != '*';
  }
}
