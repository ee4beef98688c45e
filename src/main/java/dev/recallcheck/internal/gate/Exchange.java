package dev.recallcheck.internal.gate;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One request through the gate, and in time its reply, as data. Most of it is seldom asked for, so
 * a wire works each answer out on demand. Each default is what holds of a request about which
 * nothing is known. Compared by identity.
 */
public interface Exchange {

  /** What a request asks for. */
  enum Action {
    READ,
    /** A read that makes the call's next write fail if somebody else has written since. */
    WATCH,
    /** A write that only takes a free place, as taking a lock does. */
    LOCK,
    /** A write that replaces all that its location holds. */
    OVERWRITE,
    /** A write that removes all that is within its {@link #reach}. */
    DELETE,
    /** Any other write. */
    WRITE,
    /** It makes the earlier writes of its transaction take effect. */
    COMMIT,

    /** It finds locations by a pattern. */
    LIST,
    /** It is named as a search, so a text in it is only a question. It may still change data. */
    SEARCH,
    /** It runs the layer's own code in the server. */
    SCRIPT,
    UNKNOWN;

    public boolean writes() {
      return this == LOCK || this == OVERWRITE || this == DELETE || this == WRITE;
    }
  }

  /** How a request ended. */
  enum Ending {
    PENDING,
    DONE,
    /** It was carried out, but its reply is the same as that of {@link #NOTHING}. */
    DONE_WITH_ZERO,
    /** The reply is null or zero, which is also how a taken lock answers. */
    NOTHING,
    /** The server says that the client must wait for somebody else. */
    LOCKED,
    /** The server said no in a way that may be an ordinary answer, such as "not found". */
    REJECTED,
    /** The reply is an error, which tells nothing about the data. */
    FAILED
  }

  /** How long the server may keep a request waiting for another client. */
  enum Block {
    NEVER,
    FOR_A_TIME,
    FOR_EVER
  }

  /** The request on one short line, for people only. Not escaped; holds no credentials. */
  String request();

  /** Whether that line is a sentence of a language, whose end says as much as its start. */
  default boolean isStatement() {
    return false;
  }

  /** The reply on one short line, for people only; null until it came. */
  @Nullable String reply();

  /** The server that it goes to, in a check on several; empty in a check on one. */
  default String server() {
    return "";
  }

  /** What sort of request it is. Only compare it, since each wire has names of its own. */
  String name();

  /** What it asks for, without its keys and values: the same each time that one line sends it. */
  default String shape() {
    return name();
  }

  /** The keys and values that the request carries, as text, up to 4,000 characters in all. */
  List<String> values();

  Action action();

  /** Whether it surely changes nothing. */
  default boolean reads() {
    Action action = action();
    return action == Action.READ || action == Action.WATCH || action == Action.LIST;
  }

  /** Whether it surely asks for a change. A request may be neither this nor a read. */
  default boolean writes() {
    return action().writes();
  }

  default Meaning meaning() {
    return new Meaning(name(), null, true);
  }

  default Optional<Meaning.Flaw> flaw() {
    return Optional.empty();
  }

  /** The keys that it is known to name, each byte as one character. A key may hold a lease. */
  default List<String> keys() {
    return List.of();
  }

  /** The names of all the locations that it may read or write; empty if they are not known. */
  default Set<String> reach() {
    return Set.of();
  }

  /** The pattern, for people, by which it reaches a location that it does not name. */
  default Optional<String> patternFor(String location) {
    return Optional.empty();
  }

  /** Whether the two surely give the same replies and leave the same data in either order. */
  default boolean commutesWith(Exchange other) {
    Set<String> mine = reach();
    Set<String> theirs = other.reach();
    return toProvider()
        || other.toProvider()
        || (reads() && other.reads())
        || (!mine.isEmpty() && !theirs.isEmpty() && Collections.disjoint(mine, theirs));
  }

  default Block blocks() {
    return Block.NEVER;
  }

  /** Whether it may leave its client with a lock in the server, for which others then wait. */
  default boolean takesLocks() {
    return false;
  }

  /**
   * Asks the server whether it waits for such a lock just now. Unlike all else, this is no data.
   */
  default boolean waitsForLock() {
    return false;
  }

  /** Whether the two belong to one transaction, and so to one call. */
  default boolean continues(Exchange earlier) {
    return false;
  }

  /** Whether the server ever refuses such a request. If not, a refusal lets it through. */
  boolean refusable();

  /** Whether it goes to the embedder or the chat model, and not to a server. */
  default boolean toProvider() {
    return false;
  }

  /** Whether its answer can be made to come late, to a client that may time out. */
  default boolean delayable() {
    return false;
  }

  Ending ending();

  /** Whether the reply may mean "not now", as that of a taken lock does. */
  default boolean declined() {
    Ending ending = ending();
    return ending == Ending.NOTHING || ending == Ending.DONE_WITH_ZERO || ending == Ending.LOCKED;
  }

  default boolean failed() {
    return ending() == Ending.FAILED;
  }

  /** The whole numbers in a short reply, any of which could be a time left. */
  default List<Long> numbers() {
    return List.of();
  }

  /** What could be times in the request and at the start of its reply, in seconds since 1970. */
  default List<Long> times() {
    return List.of();
  }

  /** A hash of all the data in the reply; 0 until it came. */
  int replyHash();
}
