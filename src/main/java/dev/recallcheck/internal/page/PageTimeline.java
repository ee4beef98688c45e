package dev.recallcheck.internal.page;

import dev.recallcheck.internal.explain.Explanation;
import dev.recallcheck.internal.explain.Phase;
import dev.recallcheck.internal.explain.TraceEvent;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.format.Words;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The timeline of a finding. It is a list in the order of events, so that it reads aloud and fits a
 * phone; only the style sheet makes lanes of it.
 */
final class PageTimeline {
  private static final int MOST_COLUMNS = 3;
  private static final int COLOURS = 4;
  private static final int LONGEST_OPEN_REQUEST = 150;
  private static final int FOLDED_WIDTH = 40;
  private static final String RAN_FREELY =
      "The threads ran freely, so the order of overlapping calls may differ from run to run.";

  private final Explanation explanation;
  private final List<Integer> clients;
  private final Set<Integer> running = new HashSet<>();
  private int number;

  PageTimeline(Explanation explanation) {
    this.explanation = explanation;
    this.clients = explanation.clients();
  }

  void write(Element parent) {
    String layout = clients.size() > MOST_COLUMNS ? "" : " columns of" + clients.size();
    Element timeline = parent.add("div", "timeline" + layout);
    Element titles = timeline.add("div", "row titles").with("aria-hidden", true);
    Element names = titles.add("div", "rails");
    clients.forEach(client -> names.add("span").text("Client " + Explanation.letter(client)));
    titles.add("div", "states").text("The memory may now hold");
    Element rows = timeline.add("ol");
    explanation.phases().forEach(phase -> phase.events().forEach(event -> row(rows, event)));
    if (!explanation.cause().isEmpty()) {
      parent.add("p", "note").text("The highlighted requests show the likely cause.");
    }
    if (explanation.phases().stream().anyMatch(phase -> phase.mode() == Phase.Mode.FREE)) {
      parent.add("p", "note").text(RAN_FREELY);
    }
  }

  private void row(Element rows, TraceEvent event) {
    if (event.type().calls()) {
      running.add(event.client());
    }
    String type =
        event.type().calls()
            ? "call"
            : event.type().isRequest() ? "request" : Words.of(event.type());
    Element row = rows.add("li", "row " + type + (event.marked() ? " marked" : ""));
    if (event.type().numbered()) {
      row.add("span", "number").text(String.valueOf(++number));
    }
    Element rails = row.add("div", "rails").with("aria-hidden", true);
    for (int client : clients) {
      String busy = client == event.client() ? "on own" : "on";
      rails.add("span", running.contains(client) ? busy : "idle");
    }
    int lane = clients.indexOf(event.client());
    what(row.add("div", "what lane" + Math.floorMod(lane, COLOURS)), event);
    states(row.add("div", "states"), event);
    if (event.type() == TraceEvent.Type.RETURN) {
      running.remove(event.client());
    }
  }

  private void what(Element cell, TraceEvent event) {
    if (event.type() != TraceEvent.Type.INTERLUDE && clients.size() > 1) {
      aloud(cell.add("span", "client"), "Client ").text(Explanation.letter(event.client()));
    }
    boolean wordy = event.text().length() + event.reply().length() > LONGEST_OPEN_REQUEST;
    if (event.type().isRequest() && wordy && !event.marked()) {
      Element details = cell.add("details");
      details.add("summary").add("code").text(Show.cut(event.text(), FOLDED_WIDTH));
      words(details.add("div"), event);
    } else {
      words(cell.add("div"), event);
    }
  }

  private static void words(Element line, TraceEvent event) {
    switch (event.type()) {
      case CALL, EXTRA_CALL -> aloud(line, " calls ").add("code").text(event.text());
      case REQUEST, STATEMENT -> {
        aloud(line, event.marked() ? " sends, as part of the likely cause, " : " sends ");
        line.add("code").text(event.text());
        if (!event.reply().isEmpty()) {
          aloud(line, " and gets ").add("code", "reply").text(event.reply());
        }
      }
      case RETURN -> {
        aloud(line, " ends the call: ");
        line.add("code", "reply").text(event.reply().isEmpty() ? "done" : event.reply());
      }
      case FAULT, INTERLUDE -> line.text(" " + event.text());
    }
  }

  private static void states(Element cell, TraceEvent event) {
    if (event.type() == TraceEvent.Type.RETURN && event.marked()) {
      cell.add("p", "breach").text("This breaks the contract");
    } else if (!event.states().isEmpty()) {
      aloud(cell, "The memory may now hold: ");
      event.states().forEach(state -> state(cell.add("p"), state));
    }
  }

  private static void state(Element line, TraceEvent.State state) {
    line.add("span", "place").text(state.place());
    for (int i = 0; i < state.choices().size(); i++) {
      line.text(i == 0 ? " " : " or ").add("code").text(state.choices().get(i));
    }
  }

  /** Adds words for a screen reader, in place of what the layout shows, and returns the parent. */
  private static Element aloud(Element parent, String words) {
    parent.add("span", "aloud").text(words);
    return parent;
  }
}
