package dev.recallcheck.internal.files;

import dev.recallcheck.internal.files.Times.Time;
import dev.recallcheck.internal.format.Documents;
import dev.recallcheck.internal.format.Node;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Memories;
import dev.recallcheck.internal.model.Moment;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.History;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes the entries of a history file one by one, and makes a history of them. */
public final class HistoryReader {
  private static final List<String> KEYS =
      List.of("client", "start", "end", "result", "outcome", "error", "settled");
  private static final List<String> OWN_RUN_KEYS =
      Stream.concat(KEYS.stream(), Stream.of("step", "instance", "startClocks", "endClocks"))
          .toList();
  private static final Outcome DONE = new Outcome.Ok(Answer.DONE);
  private static final Moment NO_CLOCKS = new Moment(0, 0, 0, 0);

  private final Times times = new Times();
  private final Interner interner = new Interner();
  private final Map<String, Ending> endings = new HashMap<>();
  private final Map<String, Integer> clients = new LinkedHashMap<>();
  private final List<Line> lines = new ArrayList<>();
  private final List<Stop> stops = new ArrayList<>();
  private @Nullable Contract contract;
  private boolean began;
  private boolean ownRun;
  private boolean followsClock;

  /**
   * A call whose moments have no order yet.
   *
   * @param end null if it is open for ever
   */
  record Line(int number, Call call, Time start, @Nullable Time end) {}

  private record Stop(Fault fault, Time at, Moment clocks) {}

  public HistoryReader(@Nullable Contract contract) {
    this.contract = contract;
  }

  public void add(Node node) {
    boolean call = node.entry("op").isPresent();
    if (!call && node.entry("format").isPresent()) {
      header(node);
    } else if (!call && node.entry("outage").isPresent()) {
      outage(node);
    } else {
      call(node);
    }
    began = true;
  }

  private void header(Node node) {
    if (!node.required("format").text().equalsIgnoreCase(Histories.FORMAT)) {
      throw node.error(
          "this is not a history: its format is " + Show.quoted(node.required("format").text()));
    }
    if (began) {
      throw node.error("the format may only stand first; verify each history from its own file");
    }
    Documents.requireVersion(node, "history", Histories.VERSION);
    node.only("format", "version", "ownRun", "followsClock");
    ownRun = node.optional("ownRun").map(Node::bool).orElse(false);
    followsClock = ownRun && node.required("followsClock").bool();
  }

  private void outage(Node node) {
    Node kind = node.only("outage", "start", "startClocks").required("outage");
    Fault fault = kind.choice(Fault.class);
    if (!fault.stopsServer()) {
      throw kind.error("an outage is a restart or a kill");
    }
    stops.add(new Stop(fault, times.read(node.required("start")), clocks(node, "startClocks")));
  }

  private void call(Node node) {
    if (contract == null) {
      contract =
          Contracts.defaults(OperationJson.type(node, Memories.all(), OWN_RUN_KEYS).memory());
    }
    Operation operation =
        OperationJson.read(node, contract.memory(), ownRun ? OWN_RUN_KEYS : KEYS).rewrite(interner);
    Node outcome = node.required("outcome");
    Ending ending = endings.computeIfAbsent(outcome.text(), text -> outcome.choice(Ending.class));
    if (ending == Ending.FAILED) {
      return;
    }
    Time start = times.read(node.required("start"));
    // The end of a call with an unknown outcome is only when its client gave up.
    Optional<Node> until =
        ending == Ending.UNKNOWN ? node.optional("settled") : Optional.of(node.required("end"));
    Time end = until.map(times::read).orElse(null);
    if (end != null && end.isBefore(start)) {
      throw node.error("the call ends before it starts");
    }
    Call call =
        new Call(
            ownRun ? node.required("step").atLeast(Call.CLOSING) : node.line(),
            client(node),
            ownRun ? node.required("instance").atLeast(0) : 0,
            operation,
            outcome(node, ending, operation),
            clocks(node, "startClocks"),
            clocks(node, "endClocks"));
    lines.add(new Line(node.line(), call, start, end));
  }

  /** A call that names no client has one to itself. */
  private int client(Node node) {
    return node.optional("client")
        .map(client -> clients.computeIfAbsent(client.text(), name -> clients.size()))
        .orElse(-1 - lines.size());
  }

  private Moment clocks(Node node, String key) {
    if (!ownRun) {
      return NO_CLOCKS;
    }
    Node clocks = node.required(key).only("moved", "drift", "wall");
    long most = Long.MAX_VALUE / 4;
    return new Moment(
        0,
        clocks.required("moved").whole(0, most),
        clocks.required("drift").whole(-most, most),
        clocks.required("wall").whole(0, most));
  }

  private Outcome outcome(Node node, Ending ending, Operation operation) {
    if (ending == Ending.OK) {
      Answer answer = answer(node, operation);
      return answer instanceof Answer.Done ? DONE : new Outcome.Ok(interner.answer(answer));
    }
    String error = node.optional("error").map(Node::text).orElse("an error");
    return switch (ending) {
      case REJECTED -> new Outcome.Rejected(error);
      case THREW -> new Outcome.Threw(error);
      case HUNG -> new Outcome.Hung();
      default -> new Outcome.Unknown(error);
    };
  }

  private static Answer answer(Node node, Operation operation) {
    OperationType type = operation.type();
    Optional<Node> result = node.entry("result");
    if (result.isEmpty() && type.answer().tellsState()) {
      throw node.error("an ok " + type.spelling() + " has no \"result\"");
    }
    Node given = result.orElseGet(() -> new Node(node.file(), node.line(), "result", null));
    return type.answer().readStrictly(given, operation);
  }

  public HistoryFile finish(String file, @Nullable TimeUnit unit) {
    Contract rules = contract == null ? Contracts.defaults(Memories.first()) : contract;
    Moments moments =
        ownRun || lines.isEmpty()
            ? new Moments(times)
            : Moments.recorded(times, rules, times.areDates() ? TimeUnit.S : unit, file);
    int[] numbers = lines.stream().mapToInt(Line::number).toArray();
    Call[] calls = new Call[lines.size()];
    // From the back, so that a long history is not in memory twice.
    for (int i = calls.length - 1; i >= 0; i--) {
      calls[i] = moments.timed(lines.remove(i));
    }
    List<History.Outage> outages =
        stops.stream()
            .map(stop -> new History.Outage(stop.fault(), moments.at(stop.at(), stop.clocks())))
            .toList();
    History history = new History(List.of(calls), outages, followsClock, !ownRun);
    return new HistoryFile(rules, history, numbers, List.copyOf(clients.keySet()), times);
  }
}
