package dev.recallcheck.adapter;

import java.util.List;
import java.util.Optional;

/**
 * A layer that keeps a list of messages for each user and session. Implement {@link #append} and
 * {@link #history}, and override whichever other methods the layer has.
 */
public interface ConversationMemory extends Adapter {

  /** Adds one or more messages at the end. */
  void append(String user, String session, List<Message> messages) throws Exception;

  /** Returns the messages, oldest first; none for an unknown conversation. */
  List<Message> history(String user, String session) throws Exception;

  /** Returns at most the {@code last} newest messages, oldest first; none when it is 0. */
  default List<Message> history(String user, String session, int last) throws Exception {
    throw new UnsupportedOperationException("history with last");
  }

  /** Removes every message. */
  default void clear(String user, String session) throws Exception {
    throw new UnsupportedOperationException("clear");
  }

  /** Makes {@code messages}, which may be none, the whole conversation. */
  default void replace(String user, String session, List<Message> messages) throws Exception {
    throw new UnsupportedOperationException("replace");
  }

  /** Replaces the conversation only if it equals {@code expected}, and says whether it did. */
  default boolean replaceIf(
      String user, String session, List<Message> expected, List<Message> messages)
      throws Exception {
    throw new UnsupportedOperationException("replaceIf");
  }

  /** Removes and returns the newest message. */
  default Optional<Message> pop(String user, String session) throws Exception {
    throw new UnsupportedOperationException("pop");
  }

  /**
   * Returns the ids of the user's sessions that hold messages, in any order. One that has been
   * emptied may be among them.
   */
  default List<String> listSessions(String user) throws Exception {
    throw new UnsupportedOperationException("listSessions");
  }

  /** Removes every message of every session of the user. */
  default void clearAll(String user) throws Exception {
    throw new UnsupportedOperationException("clearAll");
  }
}
