package dev.recallcheck.internal.page;

import dev.recallcheck.internal.explain.Event;
import dev.recallcheck.internal.explain.Explanation;
import dev.recallcheck.internal.explain.Phase;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.format.Words;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The timeline. It is a list in the order of events, so that it reads aloud and fits a phone; only
 * the style sheet makes lanes of it.
 */
final class Lanes {
  private static final int MOST_COLUMNS = 3;
  private static final int COLOURS = 4;
  private static final int LONGEST_OPEN_REQUEST = 150;
  private static final int FOLDED_WIDTH = 40;

  private final Markup html;
  private final Explanation explanation;
  private final List<Integer> clients;
  private final Set<Integer> running = new HashSet<>();
  private int number;

  Lanes(Markup html, Explanation explanation) {
    this.html = html;
    this.explanation = explanation;
    this.clients = explanation.clients();
  }

  void write() {
    String layout = clients.size() > MOST_COLUMNS ? "" : " columns of" + clients.size();
    html.tag(
        "div",
        () ->
            html.tag("div", this::titles, "class", "row titles", "aria-hidden", "true")
                .tag("ol", () -> explanation.phases().forEach(this::phase)),
        "class",
        "timeline" + layout);
    if (!explanation.cause().isEmpty()) {
      html.tag("p", "The highlighted requests show the likely cause.", "class", "note");
    }
    if (explanation.phases().stream().anyMatch(phase -> phase.mode() == Phase.Mode.FREE)) {
      html.tag(
          "p",
          "The threads ran freely, so the order of overlapping calls may differ from run to run.",
          "class",
          "note");
    }
  }

  private void titles() {
    html.tag(
            "div",
            () -> clients.forEach(each -> html.tag("span", "Client " + Explanation.letter(each))),
            "class",
            "rails")
        .tag("div", "The memory may now hold", "class", "states");
  }

  private void phase(Phase phase) {
    for (Event event : phase.events()) {
      if (event.type().calls()) {
        running.add(event.client());
      }
      String kind =
          (event.type().calls() ? "call" : Words.of(event.type()))
              + (event.marked() ? " marked" : "");
      html.tag("li", () -> row(event), "class", "row " + kind);
      if (event.type() == Event.Type.RETURN) {
        running.remove(event.client());
      }
    }
  }

  private void row(Event event) {
    if (event.type().numbered()) {
      html.tag("span", String.valueOf(++number), "class", "number");
    }
    html.tag("div", () -> rails(event), "class", "rails", "aria-hidden", "true");
    int lane = clients.indexOf(event.client());
    html.tag("div", () -> what(event), "class", "what lane" + Math.floorMod(lane, COLOURS));
    html.tag("div", () -> states(event), "class", "states");
  }

  private void rails(Event event) {
    for (int client : clients) {
      String state =
          !running.contains(client) ? "idle" : client == event.client() ? "on own" : "on";
      html.tag("span", "", "class", state);
    }
  }

  private void what(Event event) {
    if (event.type() != Event.Type.INTERLUDE && clients.size() > 1) {
      html.tag(
          "span",
          () -> aloud("Client ").text(Explanation.letter(event.client())),
          "class",
          "client");
    }
    boolean wordy = event.text().length() + event.reply().length() > LONGEST_OPEN_REQUEST;
    if (event.type() == Event.Type.REQUEST && wordy && !event.marked()) {
      String start = Show.cut(event.text(), FOLDED_WIDTH);
      html.tag(
          "details",
          () -> html.tag("summary", () -> html.tag("code", start)).tag("div", () -> words(event)));
    } else {
      html.tag("div", () -> words(event));
    }
  }

  private void words(Event event) {
    switch (event.type()) {
      case CALL, EXTRA_CALL -> aloud(" calls ").tag("code", event.text());
      case REQUEST -> {
        aloud(event.marked() ? " sends, as part of the likely cause, " : " sends ");
        html.tag("code", event.text());
        if (!event.reply().isEmpty()) {
          aloud(" and gets ").tag("code", event.reply(), "class", "reply");
        }
      }
      case RETURN ->
          aloud(" ends the call: ")
              .tag("code", event.reply().isEmpty() ? "done" : event.reply(), "class", "reply");
      case FAULT, INTERLUDE -> html.text(" " + event.text());
    }
  }

  private void states(Event event) {
    if (event.type() == Event.Type.RETURN && event.marked()) {
      html.tag("p", "This breaks the contract", "class", "breach");
    } else if (!event.states().isEmpty()) {
      aloud("The memory may now hold: ");
      event.states().forEach(state -> html.tag("p", () -> state(state)));
    }
  }

  private void state(Event.State state) {
    html.tag("span", state.place(), "class", "place");
    for (int i = 0; i < state.choices().size(); i++) {
      html.text(i == 0 ? " " : " or ").tag("code", state.choices().get(i));
    }
  }

  /** Words for a screen reader, in place of what the layout shows. */
  private Markup aloud(String words) {
    return html.tag("span", words, "class", "aloud");
  }
}
