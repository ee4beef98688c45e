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
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** A failure as numbered steps, with a column for each client of a race and its requests. */
public final class ExplanationText {
  private static final int MOST_COLUMNS = 3;
  private static final int WIDEST_REQUEST = 48;
  private static final int WIDEST_REPLY = 18;
  private static final Pattern ROW_OF_STATEMENT = Pattern.compile("\\S.{0,63}(?= |$)|\\S.{0,63}");
  private static final String MARGIN = "      ";

  private final Explanation explanation;
  private final List<String> lines = new ArrayList<>();
  private int number;

  private ExplanationText(Explanation explanation) {
    this.explanation = explanation;
  }

  /** The anomaly, a line of facts, the steps, and the likely cause. */
  public static String of(Anomaly anomaly, List<String> facts, Explanation explanation) {
    ExplanationText text = new ExplanationText(explanation);
    List<String> lines = text.lines;
    lines.add(Words.of(anomaly) + ": " + explanation.summary());
    lines.add("  " + String.join(", ", facts));
    for (Phase phase : explanation.phases()) {
      if (phase.mode() == Phase.Mode.ALONE) {
        text.alone(phase.events());
      } else {
        text.race(phase);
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
        .forEach(event -> lines(event, row -> row));
  }

  private void race(Phase phase) {
    List<Integer> clients = phase.clients();
    List<TraceEvent> events = phase.events().stream().filter(event -> !event.minor()).toList();
    if (phase.mode() == Phase.Mode.FREE) {
      lines.add(MARGIN + clients.size() + " threads run freely:");
    }
    if (clients.size() > MOST_COLUMNS) {
      events.forEach(e -> lines(e, row -> "  " + Explanation.letter(e.client()) + ": " + row));
      return;
    }
    Map<Integer, Integer> widths = new HashMap<>();
    for (TraceEvent event : events) {
      rows(event).forEach(row -> widths.merge(event.client(), row.length(), Math::max));
    }
    lines.add(MARGIN + columns(clients, widths, client -> "client " + Explanation.letter(client)));
    for (TraceEvent event : events) {
      lines(event, row -> columns(clients, widths, client -> client == event.client() ? row : ""));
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

  private static List<String> rows(TraceEvent event) {
    String reply = event.reply();
    return switch (event.type()) {
      case CALL, EXTRA_CALL, INTERLUDE -> List.of(event.text());
      case FAULT -> List.of("  " + event.text());
      case RETURN -> List.of("  -> " + (reply.isEmpty() ? "done" : reply));
      case REQUEST ->
          List.of("  " + Show.cut(event.text(), WIDEST_REQUEST) + after(reply, WIDEST_REPLY));
      case STATEMENT ->
          ROW_OF_STATEMENT
              .matcher(event.text() + after(reply, WIDEST_REQUEST))
              .results()
              .map(row -> (row.start() == 0 ? "  " : "    ") + row.group())
              .toList();
    };
  }

  private static String after(String reply, int widest) {
    return reply.isEmpty() ? "" : " -> " + Show.cut(reply, widest);
  }

  private void lines(TraceEvent event, UnaryOperator<String> placed) {
    rows(event).forEach(row -> line(event, placed.apply(row)));
  }

  private void line(TraceEvent event, String text) {
    lines.add((event.type().numbered() ? String.format("%4s  ", ++number) : MARGIN) + text);
  }
}
