package dev.recallcheck.internal.files;

import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.scenario.History;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;

/** A history that was read, and where in its file each call stands. */
public record HistoryFile(
    Contract contract,
    History history,
    IntUnaryOperator lines,
    List<String> clients,
    HistoryTimes times,
    Optional<String> warning) {

  public int line(int call) {
    return lines.applyAsInt(call);
  }

  /** One call in a line of text, with its client and its times. */
  public String show(int index) {
    Call call = history.calls().get(index);
    String client =
        call.client() < 0 ? "" : "client " + Show.name(clients.get(call.client())) + ", ";
    String end =
        call.end().order() == Long.MAX_VALUE ? " on" : " to " + times.show(call.end().order());
    String answer =
        call.outcome() instanceof Outcome.Ok
            ? call.type().show(call.answer())
            : Words.of(OutcomeName.of(call.outcome()));
    String when = times.show(call.start().order()) + end;
    String what = call.operation().show() + (answer.isEmpty() ? "" : " -> " + answer);
    return "line " + line(index) + " (" + client + when + "): " + what;
  }
}
