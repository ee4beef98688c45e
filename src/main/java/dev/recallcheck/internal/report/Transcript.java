package dev.recallcheck.internal.report;

import dev.recallcheck.internal.check.Verdict;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.model.Show;
import dev.recallcheck.internal.run.Request;
import dev.recallcheck.internal.run.Run;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.scenario.Step.Invoke;
import dev.recallcheck.internal.shrink.Failure;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;

/** A failing run as numbered steps, with a column for each client of a race and its requests. */
public final class Transcript {
  private static final int MOST_COLUMNS = 3;
  private static final int WIDEST_REQUEST = 48;
  private static final int WIDEST_REPLY = 18;
  private static final int MOST_REQUESTS = 12;
  private static final String MARGIN = "      ";

  private final Run run;
  private final Verdict.Violation violation;
  private final List<String> lines = new ArrayList<>();
  private int number;

  /** One line of a call, in the order of the run's moments. */
  private record Row(long order, int client, boolean numbered, String text) {}

  private Transcript(Run run, Verdict.Violation violation) {
    this.run = run;
    this.violation = violation;
  }

  /** Shows the steps up to the one that shows the anomaly. */
  public static List<String> of(Run run, Verdict.Violation violation) {
    Transcript transcript = new Transcript(run, violation);
    new Failure(run.scenario(), violation).trimmed().steps().forEach(transcript::add);
    Call witness = violation.witness();
    if (witness != null && witness.step() == Call.CLOSING) {
      String text =
          Show.operation(witness.operation()) + transcript.by(witness.client()) + result(witness);
      transcript.line(true, text);
    }
    if (!violation.allowed().isEmpty()) {
      transcript.line(false, "allowed: " + violation.allowed());
    }
    return transcript.lines;
  }

  private void add(Step step) {
    if (step instanceof Invoke invoke) {
      rows(invoke, false).forEach(row -> line(row.numbered(), row.text()));
    } else if (step instanceof Step.Advance advance) {
      line(true, "the clock moves on by " + Show.duration(advance.by()));
    } else if (step instanceof Step.Disrupt disrupt) {
      Integer client = disrupt.client();
      line(
          true,
          describe(disrupt.fault())
              + (client == null ? "" : " for client " + letter(client) + " alone"));
    } else if (step instanceof Step.Race race) {
      race(race);
    }
  }

  private void race(Step.Race race) {
    List<Integer> clients =
        race.invokes().stream().map(Invoke::client).distinct().sorted().toList();
    boolean gated = race.mode() != Step.Mode.FREE;
    List<Row> rows =
        race.invokes().stream()
            .flatMap(invoke -> rows(invoke, true, gated).stream())
            .sorted(Comparator.comparingLong(Row::order))
            .toList();
    if (!gated) {
      line(false, clients.size() + " threads run freely:");
    }
    if (clients.size() > MOST_COLUMNS) {
      rows.forEach(row -> line(row.numbered(), "  " + letter(row.client()) + ": " + row.text()));
      return;
    }
    Map<Integer, Integer> widths = new HashMap<>();
    rows.forEach(row -> widths.merge(row.client(), row.text().length(), Math::max));
    line(false, columns(clients, widths, client -> "client " + letter(client)));
    for (Row row : rows) {
      line(
          row.numbered(),
          columns(clients, widths, client -> client == row.client() ? row.text() : ""));
    }
  }

  private static String columns(
      List<Integer> clients, Map<Integer, Integer> widths, IntFunction<String> cell) {
    return clients.stream()
        .map(
            client ->
                String.format(
                    "%-" + Math.max(8, widths.getOrDefault(client, 0)) + "s", cell.apply(client)))
        .collect(Collectors.joining(" | "))
        .stripTrailing();
  }

  private List<Row> rows(Invoke invoke, boolean racing) {
    return rows(invoke, racing, invoke.strike() != null);
  }

  private List<Row> rows(Invoke invoke, boolean racing, boolean withRequests) {
    List<Call> calls =
        run.history().calls().stream().filter(call -> call.step() == invoke.id()).toList();
    if (calls.isEmpty()) {
      return List.of();
    }
    Call witness = violation.witness();
    Call shown =
        witness != null && witness.step() == invoke.id() ? witness : calls.get(calls.size() - 1);
    int client = invoke.client();
    String text = Show.operation(shown.operation());
    if (invoke.calls().size() > 1) {
      text = Show.operation(invoke.operation()) + " and " + (invoke.count() - 1) + " more like it";
    }
    boolean spread = racing || withRequests;
    List<Row> rows = new ArrayList<>();
    rows.add(
        new Row(
            calls.get(0).start().order(),
            client,
            true,
            text + (racing ? "" : by(client)) + (spread ? "" : result(shown))));
    if (withRequests) {
      addRequests(invoke, rows);
    }
    if (spread && (!result(shown).isEmpty() || invoke.split() || !withRequests)) {
      rows.add(
          new Row(
              shown.end().order(),
              client,
              false,
              " " + (result(shown).isEmpty() ? " -> done" : result(shown))));
    }
    return rows;
  }

  private void addRequests(Invoke invoke, List<Row> rows) {
    List<Request> requests =
        run.requests().stream().filter(request -> request.step() == invoke.id()).toList();
    for (int i = 0; i < requests.size(); i++) {
      Request request = requests.get(i);
      Fault fault = request.fault();
      if (i < MOST_REQUESTS || fault != null) {
        String reply = request.exchange().reply();
        String text = cut(request.exchange().request(), WIDEST_REQUEST);
        text += reply == null || fault != null ? "" : " -> " + cut(reply, WIDEST_REPLY);
        rows.add(new Row(request.order(), invoke.client(), false, "  " + text));
      } else if (i == MOST_REQUESTS) {
        rows.add(
            new Row(
                request.order(),
                invoke.client(),
                false,
                "  ... " + requests.size() + " requests in all"));
      }
      if (fault != null) {
        rows.add(new Row(request.order(), invoke.client(), true, "  " + describe(fault)));
      }
    }
  }

  private String cut(String text, int width) {
    String plain = text.replace(run.namespace(), "ns");
    return Show.visible(plain.length() > width ? plain.substring(0, width - 3) + "..." : plain);
  }

  private static String result(Call call) {
    Outcome outcome = call.outcome();
    if (outcome instanceof Outcome.Ok ok) {
      String answer = Show.answer(call.kind(), ok.answer());
      return answer.isEmpty() ? "" : " -> " + answer;
    }
    if (outcome instanceof Outcome.Unknown) {
      return " -> unknown";
    }
    return outcome instanceof Outcome.Hung
        ? " -> never ends"
        : outcome instanceof Outcome.Threw ? " -> throws" : " -> rejected";
  }

  private static String describe(Fault fault) {
    return switch (fault) {
      case REOPEN -> "the layer is reopened";
      case RESTART -> "the server restarts";
      case KILL -> "the server is killed, and starts again";
      case DROP_REQUEST -> "that request is dropped";
      case DROP_REPLY -> "its reply is dropped";
      case REFUSE -> "the server refuses that request";
      case CRASH -> "the client crashes before that request arrives";
      case UPGRADE_EMBEDDER -> "the embedder is upgraded";
      case UPGRADE_LAYER -> "the layer is upgraded from its old version";
    };
  }

  private String by(int client) {
    return run.scenario().clients().size() > 1 ? " by " + letter(client) : "";
  }

  private static String letter(int client) {
    return client < 26 ? Character.toString('A' + client) : String.valueOf(client);
  }

  private void line(boolean numbered, String text) {
    lines.add((numbered ? String.format("%4d  ", ++number) : MARGIN) + text);
  }
}
