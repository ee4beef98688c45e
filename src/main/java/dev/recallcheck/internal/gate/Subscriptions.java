package dev.recallcheck.internal.gate;

import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/**
 * Tells replies from pub/sub traffic. A change of subscriptions has any number of confirmations, so
 * the gate follows it with a PING of its own, whose echo marks their end.
 */
final class Subscriptions {
  private static final Set<String> OPEN = Keywords.of("SUBSCRIBE PSUBSCRIBE SSUBSCRIBE");
  private static final Set<String> CLOSE = Keywords.of("UNSUBSCRIBE PUNSUBSCRIBE SUNSUBSCRIBE");
  private static final String MARKER = "recallcheck-" + UUID.randomUUID();

  /** Whether messages come as plain arrays, as they do to a RESP2 subscriber. */
  private boolean arraysAreMessages;

  static boolean areOpenedBy(Command command) {
    return OPEN.contains(command.name());
  }

  static boolean areChangedBy(Command command) {
    return areOpenedBy(command) || CLOSE.contains(command.name());
  }

  static Relay relay(Command command) {
    var both = new ByteArrayOutputStream();
    both.writeBytes(command.encode());
    both.writeBytes(Command.of("PING", MARKER).encode());
    return Relay.forward(both.toByteArray(), echo -> new byte[0]).with(Relay.Trait.MARKED);
  }

  /** Whether the frame just read is the answer to the oldest request. */
  boolean answers(char type, Input server, boolean markerDue) {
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
