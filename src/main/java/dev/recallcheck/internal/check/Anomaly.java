package dev.recallcheck.internal.check;

import java.util.List;
import java.util.stream.Stream;

/** The plain name of what went wrong, with the facts that show it. The first row that fits wins. */
public enum Anomaly {
  ERROR(Fact.NotOpened.class, Fact.Threw.class, Fact.Refused.class),
  HANG(Fact.Hung.class),
  LEAK(Fact.LeftOver.class, Fact.Leaked.class),
  /** What would be a lost write, had the clock not moved. */
  EARLY_EXPIRY,
  MISSED_EXPIRY(Fact.Outlived.class),
  STALE_READ(Fact.RightAfterWaiting.class, Fact.MissingUntilLater.class),
  RESURRECTION(Fact.Removed.class, Fact.RemovedRecord.class),
  DUPLICATE(Fact.Repeated.class),
  REORDER(Fact.Reordered.class),
  WRONG_SEARCH(Fact.MissingFromSearch.class, Fact.Misranked.class, Fact.BelowRecall.class),
  WRONG_PART(Fact.MissingFromPart.class),
  LOST_WRITE(
      Fact.Missing.class,
      Fact.MissingRecord.class,
      Fact.MissingWrite.class,
      Fact.ChoseLiveId.class),
  TORN_RECORD(Fact.HalfReplaced.class, Fact.PartlyWritten.class, Fact.MixedFields.class),
  CORRUPTION(
      Fact.Changed.class,
      Fact.ChangedMessage.class,
      Fact.ChangedRecord.class,
      Fact.ChangedAndNotFound.class,
      Fact.Invented.class,
      Fact.ReadOtherId.class,
      Fact.AnsweredOtherIds.class),
  INCONSISTENT(Fact.AcceptedLiveId.class, Fact.Unexplained.class);

  @SuppressWarnings("ImmutableEnumChecker") // The list is unmodifiable.
  private final List<Class<?>> shownBy;

  Anomaly(Class<?>... shownBy) {
    this.shownBy = List.of(shownBy);
  }

  static Anomaly of(List<Fact> facts) {
    Class<?> decisive = decisive(facts).getClass();
    Anomaly first =
        Stream.of(values()).filter(row -> row.shownBy.contains(decisive)).findFirst().orElseThrow();
    // Shrinking drops the clock moves if the loss does not need them, and the name goes with them.
    boolean moved = facts.stream().anyMatch(Fact.ClockMoved.class::isInstance);
    return first == LOST_WRITE && moved ? EARLY_EXPIRY : first;
  }

  /** The fact that decides the name. */
  static Fact decisive(List<Fact> facts) {
    return Stream.of(values())
        .flatMap(row -> row.shownBy.stream())
        .flatMap(type -> facts.stream().filter(type::isInstance))
        .findFirst()
        .orElseThrow();
  }

  /** Whether a call gave no answer at all, rather than a wrong one. */
  public boolean isErrorOrHang() {
    return this == ERROR || this == HANG;
  }
}
