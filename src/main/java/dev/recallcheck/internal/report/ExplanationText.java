package dev.recallcheck.internal.report;

import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.explain.Explanation;
import dev.recallcheck.internal.explain.Phase;
import dev.recallcheck.internal.explain.TraceEvent;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.format.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.IntFunction;

/** A failure as numbered steps, with a column for each client of a race and its requests. */
public final class ExplanationText {
  private static final int MOST_COLUMNS = 3;
  private static final int WIDEST_REQUEST = 48;
  private static final int WIDEST_REPLY = 18;
  private static final String MARGIN = "      ";

  private final Explanation explanation;
  private final List<String> lines = new ArrayList<>();
  private int number;

  private ExplanationText(Explanation explanation) {
    this.explanation = explanation;
  }

  /** The anomaly, a line of facts, the steps, and the likely cause. */
  public static String of(Anomaly anomaly, List<String> facts, Explanation explanation) {
    ExplanationText transcript = new ExplanationText(explanation);
    List<String> lines = transcript.lines;
    lines.add(Words.of(anomaly) + ": " + explanation.summary());
    lines.add("  " + String.join(", ", facts));
    for (Phase phase : explanation.phases()) {
      if (phase.mode() == Phase.Mode.ALONE) {
        transcript.alone(phase.events());
      } else {
        transcript.race(phase);
      }
    }
    if (!explanation.allowed().isEmpty()) {
      lines.add(MARGIN + "allowed: " + explanation.allowed());
    }
    if (!explanation.cause().isEmpty()) {
      lines.add("  Likely cause: " + explanation.cause());
    }
    return String.join("\n", lines);
  }

  private void alone(List<TraceEvent> events) {
    TraceEvent first = events.get(0);
    TraceEvent last = events.get(events.size() - 1);
    boolean named = first.type().calls() && explanation.clients().size() > 1;
    String by = named ? " by " + Explanation.letter(first.client()) : "";
    String reply = last.minor() && !last.reply().isEmpty() ? " -> " + last.reply() : "";
    line(first, first.text() + by + reply);
    events.stream()
        .skip(1)
        .filter(event -> !event.minor())
        .forEach(event -> line(event, text(event)));
  }

  private void race(Phase phase) {
    List<Integer> clients = phase.clients();
    List<TraceEvent> events = phase.events().stream().filter(event -> !event.minor()).toList();
    if (phase.mode() == Phase.Mode.FREE) {
      lines.add(MARGIN + clients.size() + " threads run freely:");
    }
    if (clients.size() > MOST_COLUMNS) {
      events.forEach(e -> line(e, "  " + Explanation.letter(e.client()) + ": " + text(e)));
      return;
    }
    Map<Integer, Integer> widths = new HashMap<>();
    events.forEach(event -> widths.merge(event.client(), text(event).length(), Math::max));
    lines.add(MARGIN + columns(clients, widths, client -> "client " + Explanation.letter(client)));
    for (TraceEvent event : events) {
      line(event, columns(clients, widths, client -> client == event.client() ? text(event) : ""));
    }
  }

  private static String columns(
      List<Integer> clients, Map<Integer, Integer> widths, IntFunction<String> cell) {
    StringJoiner row = new StringJoiner(" | ");
    for (int client : clients) {
      int width = Math.max(8, widths.getOrDefault(client, 0));
      row.add(String.format("%-" + width + "s", cell.apply(client)));
    }
    return row.toString().stripTrailing();
  }

  private static String text(TraceEvent event) {
    String reply = event.reply();
    String cutReply = reply.isEmpty() ? "" : " -> " + Show.cut(reply, WIDEST_REPLY);
    return switch (event.type()) {
      case CALL, EXTRA_CALL, INTERLUDE -> event.text();
      case FAULT -> "  " + event.text();
      case RETURN -> "  -> " + (reply.isEmpty() ? "done" : reply);
      case REQUEST -> "  " + Show.cut(event.text(), WIDEST_REQUEST) + cutReply;
    };
  }

  private void line(TraceEvent event, String text) {
    lines.add((event.type().numbered() ? String.format("%4d  ", ++number) : MARGIN) + text);
  }
}
