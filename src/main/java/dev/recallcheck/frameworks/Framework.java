package dev.recallcheck.frameworks;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.ToolCall;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;

/**
 * A framework that the user's build must bring.
 *
 * @param tested the versions that the adapters are known to work with
 * @param onHeap the names of its own stores that keep nothing once they are closed
 */
record Framework(String name, String tested, Set<String> onHeap) {

  static final List<Message> ONE_OF_EACH_ROLE =
      List.of(
          new Message("system", "s"),
          Message.of("u"),
          new Message("assistant", "a", Map.of(), List.of(new ToolCall("c", "f", "{}")), null),
          new Message("tool", "t", Map.of(), List.of(), "c"));

  /** Throws, and names the framework, if these calls of it cannot be made. */
  void require(Runnable calls) {
    try {
      calls.run();
    } catch (LinkageError e) {
      throw new IllegalStateException(
          "%s is missing from the class path, or is of a version that RecallCheck cannot call (%s). It works with %s"
              .formatted(name, e, tested),
          e);
    }
  }

  static <T> T open(Opener<? extends T> opener, Context context) throws Exception {
    T opened = Objects.requireNonNull(opener.open(context), "the factory returned null");
    if (opened instanceof AutoCloseable resource) {
      context.closing(resource);
    }
    return opened;
  }

  /** The contract of an interface, and what follows from the class of this store. */
  String contract(String keys, Object store) {
    return keys + (onHeap.contains(store.getClass().getName()) ? "\ndurability: none" : "");
  }

  /** A framework takes one id. With the length in front, no two pairs give the same one. */
  static String id(String user, String session) {
    return user.length() + ":" + user + ":" + session;
  }

  /** The same within a scenario's namespace, where the framework leaves room for one. */
  static String id(String namespace, String user, String session) {
    return namespace + ":" + id(user, session);
  }

  /** An id for a new record. Many stores take only UUIDs, and none asks whose a record is. */
  static String newRecordId(Caller owner) {
    return new UUID(mark(owner), UUID.randomUUID().getLeastSignificantBits()).toString();
  }

  static boolean owns(Caller caller, String recordId) {
    return recordId.startsWith(new UUID(mark(caller), 0).toString().substring(0, 18));
  }

  private static long mark(Caller owner) {
    ByteBuffer name = ByteBuffer.allocate(2 * owner.user().length());
    name.asCharBuffer().put(owner.user());
    return UUID.nameUUIDFromBytes(name.array()).getMostSignificantBits();
  }
}
