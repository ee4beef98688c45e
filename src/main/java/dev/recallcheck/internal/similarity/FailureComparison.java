package dev.recallcheck.internal.similarity;

import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Memories;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.Token;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.scenario.Step.Invoke;
import dev.recallcheck.internal.shrink.Failure;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How far a failure may change on its way to a known case, and still be the same failure. */
public final class FailureComparison {
  private static final BiPredicate<Operation, Operation> SAME_TYPE =
      (was, is) -> was.type().equals(is.type());

  private FailureComparison() {}

  /** The same anomaly, exception and parties, with the same calls racing or hit by a fault. */
  public static boolean same(Failure first, Failure found) {
    if (!first.isNamedAs(found)) {
      return false;
    }
    if (first.anomaly() == Anomaly.ERROR) {
      return sameException(first.violation().summary(), first.scenario(), found);
    }
    BiPredicate<Operation, Operation> alike =
        SAME_TYPE.or((was, is) -> !was.type().writes() && !is.type().writes());
    return crossesUsers(first) == crossesUsers(found)
        && Stream.concat(racing(found), struck(found)).allMatch(call -> was(first, call, alike));
  }

  /**
   * Whether a minimal case may go on to one with another anomaly or another rival in its race. A
   * write that is cut into does different harm to each rival, so one write of the race must stay.
   *
   * @param bothPartial whether each is legal once no write need be atomic
   */
  public static boolean akin(Failure minimal, Failure found, boolean bothPartial) {
    if (minimal.anomaly().isErrorOrHang()
        || minimal.anomaly() == Anomaly.LEAK
        || minimal.anomaly() == Anomaly.INVARIANT) {
      return same(minimal, found);
    }
    List<Invoke> writes = racing(found).filter(call -> call.operation().type().writes()).toList();
    boolean raceStays =
        writes.isEmpty() || writes.stream().anyMatch(call -> was(minimal, call, SAME_TYPE));
    BiPredicate<Operation, Operation> noNewWrite =
        SAME_TYPE.or((was, is) -> !was.texts().isEmpty());
    return raceStays
        && struck(found).allMatch(call -> was(minimal, call, noNewWrite))
        && mayBeNamed(minimal, found, bothPartial);
  }

  private static boolean mayBeNamed(Failure minimal, Failure found, boolean bothPartial) {
    Anomaly from = minimal.anomaly();
    Anomaly to = found.anomaly();
    // Without a token the checker cannot tell what became of a text.
    boolean unnamed =
        from == Anomaly.INCONSISTENT
            || !minimal.counted().operations().stream()
                .flatMap(operation -> operation.texts().stream())
                .allMatch(Token::isIn);
    // Ids that collide show as whatever the other party does, and a clock move renames a loss.
    if (from == to
        || to == Anomaly.LEAK
        || (unnamed && !to.isErrorOrHang())
        || (from == Anomaly.EARLY_EXPIRY && to == Anomaly.LOST_WRITE)) {
      return true;
    }
    boolean cutInto = racing(found).findAny().isPresent() || struck(found).findAny().isPresent();
    boolean halfDone = Signature.HALF_DONE.contains(from) || from == Anomaly.MISSED_EXPIRY;
    return cutInto && (bothPartial || (halfDone && to == Anomaly.LOST_WRITE));
  }

  /** The types of the writes that another call comes between the moves of. */
  public static List<OperationType> interruptedWrites(Failure failure) {
    return interrupted(failure)
        .map(call -> call.operation().type())
        .filter(OperationType::writes)
        .toList();
  }

  /** Whether another call came between the moves of the one that went wrong. */
  public static boolean isOfInterruptedCall(Failure failure) {
    Call witness = failure.violation().witness();
    return witness != null && interrupted(failure).anyMatch(call -> call.id() == witness.step());
  }

  private static Stream<Invoke> interrupted(Failure failure) {
    return failure.trimmed().races().stream()
        .flatMap(race -> race.invokes().stream().filter(call -> isInterrupted(call, race)));
  }

  static boolean isInterrupted(Invoke call, Step.Race race) {
    List<Integer> moves = race.schedule();
    int span = moves.lastIndexOf(call.id()) - moves.indexOf(call.id());
    return span > 0 && span >= Collections.frequency(moves, call.id());
  }

  /**
   * Whether two errors say the same, apart from the ids, values and numbers in them. A report keeps
   * only these words, and one type of exception from one place often stands for several bugs.
   */
  public static boolean sameException(String summary, Scenario scenario, Failure other) {
    String values = scenario.operations() + " " + other.scenario().operations();
    String own = values.replaceAll("\\b\\w++[=\\[]", " ").toLowerCase(Locale.ROOT);
    String a = words(summary, own);
    String b = words(other.violation().summary(), own);
    // A long message is cut short, at a place that depends on the values in it.
    return a.equals(b)
        || (summary.endsWith("...") && b.startsWith(a))
        || (other.violation().summary().endsWith("...") && a.startsWith(b));
  }

  private static String words(String summary, String values) {
    String message = Signature.exception(summary).replaceAll("\\\\.|\\w*\\.\\.\\.$", " ");
    return Stream.of(message.toLowerCase(Locale.ROOT).split("[^a-z]+"))
        .filter(word -> word.length() > 2 && !values.contains(word))
        .filter(word -> Memories.operation(word).isEmpty())
        .collect(Collectors.joining(" "));
  }

  /** Whether the wrong answer shows what only another user wrote. */
  private static boolean crossesUsers(Failure failure) {
    Call witness = failure.violation().witness();
    if (witness == null || failure.anomaly() != Anomaly.LEAK) {
      return false;
    }
    String reader = witness.operation().caller().user();
    Set<String> readable =
        failure.scenario().invokes().stream()
            .flatMap(invoke -> invoke.calls().stream())
            .filter(call -> call.caller().user().equals(reader) || call.readers().contains(reader))
            .flatMap(call -> call.texts().stream())
            .flatMap(text -> Stream.concat(Stream.of(text), Token.allIn(text).stream()))
            .collect(Collectors.toSet());
    return !witness.answer().texts().stream()
        .flatMap(text -> Token.isIn(text) ? Token.allIn(text).stream() : Stream.of(text))
        .allMatch(readable::contains);
  }

  private static boolean was(Failure first, Invoke call, BiPredicate<Operation, Operation> alike) {
    return first.scenario().invokes().stream()
        .filter(earlier -> earlier.id() == call.id())
        .allMatch(earlier -> alike.test(earlier.operation(), call.operation()));
  }

  private static Stream<Invoke> racing(Failure failure) {
    return failure.trimmed().races().stream().map(Step.Race::invokes).flatMap(List::stream);
  }

  private static Stream<Invoke> struck(Failure failure) {
    return failure.trimmed().invokes().stream().filter(invoke -> invoke.strike() != null);
  }
}
