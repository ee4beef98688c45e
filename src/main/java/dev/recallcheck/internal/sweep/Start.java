package dev.recallcheck.internal.sweep;

import dev.recallcheck.internal.generate.CaseDraft;
import dev.recallcheck.internal.generate.Payload;
import dev.recallcheck.internal.generate.ScenarioTerms;
import dev.recallcheck.internal.generate.Subject;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.OperationType.Trait;
import dev.recallcheck.internal.model.Rewrite;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The state of a scope in which a case begins. Each may lead a layer down another path. */
enum Start {
  /** Nothing, in a store that the layer has not yet used. */
  NEW,
  /** One item that nobody has read, so that no cache has it. */
  UNREAD,
  /** One item that two clients have read in every way. */
  READ,
  EMPTY,
  /** As many items as a write leaves, if it evicts any; else a few. */
  FULL,
  /** One item that another user may read, and has read. */
  SHARED,
  /** Nothing any more, but perhaps what a removal leaves behind. */
  REMOVED,
  /** The same after an expiry. */
  EXPIRED,
  /** One item of alice's first subject, and nothing of any other. */
  BESIDE,
  /** More items than the usual page holds. */
  MANY;

  static final int PAST_USUAL_PAGES = 101;

  private static final int FEW = 3;
  private static final int MOST_TO_FILL = 200;

  /** Those in which every operation is tried. */
  static List<Start> usual(ScenarioTerms terms) {
    List<Start> all = new ArrayList<>(List.of(UNREAD, READ, EMPTY, FULL));
    sharing(terms).ifPresent(type -> all.add(SHARED));
    removal(terms).ifPresent(type -> all.add(REMOVED));
    if (terms.contract().expiry() != null && terms.clock() == ScenarioTerms.ClockMoves.FREE) {
      all.add(EXPIRED);
    }
    return all;
  }

  private static Optional<OperationType> removal(ScenarioTerms terms) {
    return terms
        .profile()
        .offering(type -> !type.has(Trait.ADDS) && (type.has(Trait.EVICTS) || type.erases()));
  }

  private static Optional<OperationType> sharing(ScenarioTerms terms) {
    return terms.profile().offering(type -> type.takes(Argument.READERS));
  }

  CaseDraft prepare(Subject subject, CaseDraft draft) {
    return switch (this) {
      case NEW, EMPTY -> draft;
      case UNREAD -> draft.call(draft.write(subject));
      case READ -> draft.call(draft.write(subject)).readBack(0, subject).readBack(1, subject);
      case BESIDE -> subject.equals(draft.alice()) ? UNREAD.prepare(subject, draft) : draft;
      case FULL ->
          draft.add(
              draft.terms.contract().forgets()
                  ? draft.overflow(subject)
                  : draft.bulk(subject, full(draft.terms)));
      case MANY -> draft.add(draft.bulk(subject, PAST_USUAL_PAGES));
      case SHARED -> {
        Operation share =
            sharing(draft.terms).orElseThrow().example(draft.example(subject, Payload.PLAIN));
        yield draft
            .call(share.rewrite(Rewrite.IDS.by(id -> subject.id())))
            .readBack(0, draft.bob());
      }
      case REMOVED ->
          draft
              .call(draft.write(subject))
              .call(new Form(removal(draft.terms).orElseThrow(), 0).on(subject, draft));
      case EXPIRED -> draft.call(draft.write(subject)).outliveTheTtl();
    };
  }

  private static int full(ScenarioTerms terms) {
    boolean evicts =
        terms
            .profile()
            .offering(type -> type.has(Trait.ADDS) && type.has(Trait.EVICTS))
            .isPresent();
    return terms.contract().limit().filter(limit -> evicts && limit <= MOST_TO_FILL).orElse(FEW);
  }
}
