package dev.recallcheck.internal.check;

import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.model.Call;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Something that is known of the first illegal call of a history.
 *
 * @param values what the sentence of its type leaves open. The first is the text, message or id,
 *     and a number in braces is an index
 * @param writer for a leak, the call that wrote the text
 */
public record Fact(Type type, List<String> values, @Nullable Call writer) {
  private static final Pattern BLANK = Pattern.compile("\\{(\\w+)}");

  /**
   * Each with the anomaly that it shows, and its sentence. Of several facts, the first here
   * decides.
   */
  public enum Type {
    NOT_OPENED(Anomaly.ERROR, "opening the layer failed: {message}"),
    THREW(Anomaly.ERROR, "{call} threw {message}"),
    REFUSED(Anomaly.ERROR, "{call} refused {1}: {message}"),
    CONFLICTED(Anomaly.ERROR, "{call} was refused as a conflict, {1}: {message}"),
    HUNG(Anomaly.HANG, "{call} never ended"),
    LEFT_OVER(Anomaly.LEAK, "{text} was written by an earlier scenario, in another namespace"),
    LEAKED(Anomaly.LEAK, "{text} was written by {1}, and read by {2}"),
    LEAKED_SESSION(Anomaly.LEAK, "the session {id} is {1}'s, and is listed for {2}"),
    REFUSED_YET_DONE(
        Anomaly.CORRUPTION, "a write took effect, although it was refused as a conflict"),
    OUTLIVED(Anomaly.MISSED_EXPIRY, "data is still there after its {0} to live"),
    RIGHT_AFTER_WAITING(
        Anomaly.STALE_READ, "{call} showed an earlier state, and the right one after waiting"),
    OLDER_THAN_ELSEWHERE(
        Anomaly.STALE_READ,
        "{call} shows an earlier state of {id}, and other reads find the newer one"),
    HIDDEN_FROM_ONE_READ(Anomaly.STALE_READ, "{call} has yet to show {id}, which other reads find"),
    MISSING_UNTIL_LATER(Anomaly.STALE_READ, "{text} was {1}, and shows only in a later read"),
    REMOVED(Anomaly.RESURRECTION, "{text} was removed, and is readable again"),
    REMOVED_RECORD(Anomaly.RESURRECTION, "{id} was deleted, and is readable again"),
    REPEATED(Anomaly.DUPLICATE, "{text} shows more often than it was written"),
    LISTED_TWICE(Anomaly.DUPLICATE, "the session {id} is listed twice"),
    STORED_TWICE(Anomaly.DUPLICATE, "{text} is stored again, although its owner already has it"),
    REORDERED(Anomaly.REORDER, "the messages are in an order that cannot have happened"),
    MISORDERED(Anomaly.REORDER, "{call} shows {0} in the wrong order"),
    MISSING_FROM_SEARCH(Anomaly.WRONG_SEARCH, "{call} leaves out {id}, which other reads find"),
    MISSCORED(Anomaly.WRONG_SEARCH, "{call} gives {id} the wrong score"),
    MISRANKED(Anomaly.WRONG_SEARCH, "{call} ranks or selects wrongly"),
    BELOW_RECALL(Anomaly.WRONG_SEARCH, "{call} missed {1} of the best records, such as {id}"),
    MISSING_FROM_PART(
        Anomaly.WRONG_PART,
        "{call} reads the wrong part of the {1}: it leaves out {text}, which is still there"),
    MISSING(Anomaly.LOST_WRITE, "{text} was {1}, and is missing"),
    MISSING_RECORD(Anomaly.LOST_WRITE, "{id} was {1}, and is missing"),
    MISSING_SESSION(Anomaly.LOST_WRITE, "{call} leaves out {id}, which holds messages"),
    NOT_SUMMARISED(Anomaly.LOST_WRITE, "{text} was {1}, and is neither shown nor in a summary"),
    NOT_EXTRACTED(Anomaly.LOST_WRITE, "{text} was {1}, and is in no record"),
    TAKEN_FOR_REPEAT(
        Anomaly.LOST_WRITE,
        "{call} took {text} for a repeat, although its owner has no such text under the id that it answered"),
    MISSING_WRITE(Anomaly.LOST_WRITE, "{1} write to {id} is missing"),
    CHOSE_LIVE_ID(Anomaly.LOST_WRITE, "{call} succeeded on an id that a live record has"),
    HALF_REPLACED(
        Anomaly.TORN_RECORD,
        "a replace shows half done: the old messages are gone, and the new are not there"),
    PARTLY_WRITTEN(Anomaly.TORN_RECORD, "only a part of one write shows"),
    MIXED_FIELDS(Anomaly.TORN_RECORD, "{id} has fields that no one write gave it"),
    CHANGED(Anomaly.CORRUPTION, "{text} came back changed"),
    CHANGED_MESSAGE(Anomaly.CORRUPTION, "a message came back changed"),
    CHANGED_RECORD(Anomaly.CORRUPTION, "{id} came back changed"),
    CHANGED_AND_NOT_FOUND(
        Anomaly.CORRUPTION, "{call} leaves out {id}, which other reads find changed"),
    INVENTED(Anomaly.CORRUPTION, "{text} was read, and no call had written it"),
    INVENTED_SESSION(Anomaly.CORRUPTION, "the session {id} is listed, and no call had named it"),
    READ_OTHER_ID(Anomaly.CORRUPTION, "the record has another id than the one asked for"),
    ANSWERED_OTHER_IDS(Anomaly.CORRUPTION, "{call} answered other ids than those of its records"),
    ACCEPTED_LIVE_ID(Anomaly.INCONSISTENT, "{call} succeeded on an id that a live record has"),
    UNEXPLAINED(Anomaly.INCONSISTENT, "{call} gave an answer that no order of the calls allows"),
    BROKE_INVARIANT(Anomaly.INVARIANT, "{text} does not hold"),

    // These only ever come with one of the above, and so never decide.
    CLOCK_MOVED(Anomaly.EARLY_EXPIRY, " before its {0} to live is over"),
    /** The answer was right at some earlier time. */
    OUTDATED(Anomaly.INCONSISTENT, ""),
    /** Its values are the texts that the memory may have held in the answer's place. */
    EXPECTED(Anomaly.INCONSISTENT, "");

    final Anomaly anomaly;
    private final String sentence;

    Type(Anomaly anomaly, String sentence) {
      this.anomaly = anomaly;
      this.sentence = sentence;
    }

    public Fact of(String... values) {
      return new Fact(this, List.of(values), null);
    }

    /** A write that was not acknowledged is missed once it has been read. */
    public Fact missed(String textOrId, boolean acknowledged) {
      return of(textOrId, acknowledged ? "acknowledged" : "read");
    }

    public Optional<Fact> when(boolean holds) {
      return holds ? Optional.of(of()) : Optional.empty();
    }
  }

  /** The text that it concerns, or what the layer said of its failure; else empty. */
  public String text() {
    return type.sentence.contains("{text}") || type.sentence.contains("{message}")
        ? values.get(0)
        : "";
  }

  String sentence(String call) {
    return BLANK
        .matcher(type.sentence)
        .replaceAll(blank -> Matcher.quoteReplacement(fill(blank.group(1), call)));
  }

  private String fill(String blank, String call) {
    return switch (blank) {
      case "call" -> call;
      case "text" -> Show.quoted(values.get(0));
      case "message" -> Show.visible(values.get(0));
      case "id" -> Show.name(values.get(0));
      default -> values.get(Integer.parseInt(blank));
    };
  }
}
