package dev.recallcheck.internal.files;

import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.scenario.History;
import java.util.List;

/** A history that was read, and where in its file each call stands. */
public final class HistoryFile {
  private final Contract contract;
  private final History history;
  private final int[] lines;
  private final List<String> clients;
  private final Times times;

  HistoryFile(Contract contract, History history, int[] lines, List<String> clients, Times times) {
    this.contract = contract;
    this.history = history;
    this.lines = lines;
    this.clients = clients;
    this.times = times;
  }

  public Contract contract() {
    return contract;
  }

  public History history() {
    return history;
  }

  public int line(int call) {
    return lines[call];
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
            : Words.of(Ending.of(call.outcome()));
    return "line "
        + lines[index]
        + " ("
        + client
        + times.show(call.start().order())
        + end
        + "): "
        + call.operation().show()
        + (answer.isEmpty() ? "" : " -> " + answer);
  }
}
