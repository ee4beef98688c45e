package dev.recallcheck.internal.files;

import dev.recallcheck.internal.format.Documents;
import dev.recallcheck.internal.format.Node;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Memories;
import dev.recallcheck.internal.model.Memory;
import dev.recallcheck.internal.model.Moment;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.History;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes the entries of a history file one by one, and makes a history of them. */
final class HistoryReader {
  private static final List<String> KEYS =
      List.of("client", "start", "end", "result", "outcome", "error", "settled");
  private static final List<String> OWN_RUN_KEYS =
      Stream.concat(KEYS.stream(), Stream.of("step", "instance", "startClocks", "endClocks"))
          .toList();
  private static final Set<String> OUTAGE_KEYS =
      new LinkedHashSet<>(List.of("outage", "start", "startClocks"));
  private static final int CALLS_PER_LOOK = 4096;
  private static final Outcome DONE = new Outcome.Ok(Answer.DONE);
  private static final Moment NO_CLOCKS = new Moment(0, 0, 0, 0);

  private final IntConsumer progress;
  private final HistoryTimes times = new HistoryTimes();
  private final SharedValues sharedValues = new SharedValues();
  private final ForeignKeys foreignKeys = new ForeignKeys();
  private final Map<String, OutcomeName> outcomeNames = new HashMap<>();
  private final Map<String, Integer> clients = new LinkedHashMap<>();
  private final Map<String, OperationJson.Spelling> spellings = new HashMap<>();
  private final List<CallLine> lines = new ArrayList<>();
  private final List<OutageLine> outages = new ArrayList<>();
  private @Nullable Contract contract;
  private List<String> keysOfMemory = List.of();
  private boolean began;
  private boolean ownRun;
  private boolean followsClock;

  /**
   * A call whose moments have no order yet.
   *
   * @param end null if it is open for ever
   */
  private record CallLine(int number, Call call, Duration start, @Nullable Duration end) {
    Call timed(HistoryTimes times) {
      Moment last = end == null ? times.never(call.end()) : times.moment(end, call.end());
      return call.starting(times.moment(start, call.start())).ending(call.outcome(), last);
    }
  }

  private record OutageLine(Fault fault, Duration at, Moment clocks) {}

  HistoryReader(@Nullable Contract contract, IntConsumer progress) {
    this.progress = progress;
    this.contract = contract;
  }

  void add(Node node) {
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
    Node format = node.required("format");
    if (!format.text().equalsIgnoreCase(Histories.FORMAT)) {
      throw node.error("this is not a history: its format is " + Show.quoted(format.text()));
    }
    if (began) {
      throw node.error("the format may only stand first; verify each history from its own file");
    }
    Documents.requireVersion(node, "history", Histories.VERSION);
    node.only("format", "version", "ownRun", "followsClock");
    ownRun = node.flag("ownRun");
    followsClock = ownRun && node.required("followsClock").bool();
  }

  private void outage(Node node) {
    setAside(node, OUTAGE_KEYS, KEYS);
    Node type = node.only(OUTAGE_KEYS).required("outage");
    Fault fault = type.choice(Fault.class);
    if (!fault.stopsServer()) {
      throw type.error("an outage is a restart or a kill");
    }
    outages.add(
        new OutageLine(fault, times.read(node.required("start")), clocks(node, "startClocks")));
  }

  private void call(Node node) {
    if (contract == null) {
      contract =
          Contracts.defaults(OperationJson.type(node, Memories.all(), OWN_RUN_KEYS).memory());
    }
    OperationJson.Spelling spelling = spelling(node, contract.memory());
    boolean unnamed = contract.storeChoosesIds() && nameRecords(node, spelling.types().get(0));
    Operation operation = spelling.read(node).rewrite(sharedValues);
    Node outcome = node.required("outcome");
    OutcomeName ended =
        outcomeNames.computeIfAbsent(outcome.text(), text -> OutcomeName.in(outcome));
    if (ended == OutcomeName.FAILED && !ownRun) {
      return;
    }
    Duration start = times.read(node.required("start"));
    // The end of a call with an unknown outcome is only when its client gave up.
    Optional<Node> until =
        ended == OutcomeName.UNKNOWN ? node.optional("settled") : Optional.of(node.required("end"));
    Duration end = until.map(times::read).orElse(null);
    if (end != null && end.compareTo(start) < 0) {
      throw node.error("the call ends before it starts");
    }
    Call call =
        new Call(
            ownRun ? node.required("step").atLeast(Call.CLOSING) : node.line(),
            client(node),
            ownRun ? node.required("instance").atLeast(0) : 0,
            operation,
            ended == OutcomeName.OK && unnamed && node.optional("result").isEmpty()
                ? DONE
                : outcome(node, ended, operation),
            clocks(node, "startClocks"),
            clocks(node, "endClocks"));
    lines.add(new CallLine(node.line(), call, start, end));
    if (lines.size() % CALLS_PER_LOOK == 0) {
      progress.accept(lines.size());
    }
  }

  /** How to read the call, which is then left without the keys that are not ours. */
  private OperationJson.Spelling spelling(Node node, Memory memory) {
    List<String> keys = ownRun ? OWN_RUN_KEYS : KEYS;
    String word = node.optional("op").map(Node::text).orElse("");
    OperationJson.Spelling spelling = spellings.get(word);
    if (spelling == null) {
      spelling = OperationJson.Spelling.of(node, memory, keys);
      spellings.put(word, spelling);
      keysOfMemory = OperationJson.keys(memory);
    }
    setAside(node, spelling.keys(), keysOfMemory);
    return spelling;
  }

  /** No recorder has added to the history of an own run. */
  private void setAside(Node line, Set<String> allowed, List<String> elsewhere) {
    if (!ownRun) {
      foreignKeys.removeFrom(line, allowed, elsewhere);
    }
  }

  /**
   * Where the store chooses ids, a recorder has none to give for a new record. Returns whether some
   * record lacked one; without a result, only reads can then tell where it went.
   */
  private static boolean nameRecords(Node call, OperationType type) {
    List<Node> records =
        type.takes(Argument.RECORDS)
            ? call.required(Argument.RECORDS.key()).list()
            : type.takes(Argument.RECORD) ? List.of(call) : List.of();
    boolean unnamed = records.stream().anyMatch(record -> record.optional("id").isEmpty());
    records.forEach(record -> record.fill("id", "new"));
    return unnamed;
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

  private Outcome outcome(Node node, OutcomeName ended, Operation operation) {
    if (ended == OutcomeName.OK) {
      return ok(node, operation);
    }
    String error = node.optional("error").map(Node::text).orElse("an error");
    return switch (ended) {
      case REJECTED -> new Outcome.Rejected(error);
      case CONFLICT, FAILED -> new Outcome.Conflict(error, ended == OutcomeName.FAILED);
      case THREW -> new Outcome.Threw(error);
      case HUNG -> new Outcome.Hung();
      default -> new Outcome.Unknown(error);
    };
  }

  private Outcome ok(Node node, Operation operation) {
    OperationType type = operation.type();
    if (type.answer().tellsState() && node.entry("result").isEmpty()) {
      throw node.error("an ok " + type.spelling() + " has no \"result\"");
    }
    Answer answer = sharedValues.answer(node.entryOrEmpty("result"), operation);
    return answer instanceof Answer.Done ? DONE : new Outcome.Ok(answer);
  }

  HistoryFile finish(String file, @Nullable HistoryTimeUnit unit) {
    Contract rules = contract == null ? Contracts.defaults(Memories.first()) : contract;
    if (!ownRun && !lines.isEmpty()) {
      times.useAsClock(rules, unit, file);
    }
    int[] numbers = lines.stream().mapToInt(CallLine::number).toArray();
    Call[] calls = new Call[lines.size()];
    // From the back, so that a long history is not in memory twice.
    for (int i = calls.length - 1; i >= 0; i--) {
      calls[i] = lines.remove(i).timed(times);
    }
    List<History.Outage> timedOutages =
        outages.stream()
            .map(line -> new History.Outage(line.fault(), times.moment(line.at(), line.clocks())))
            .toList();
    History history = new History(List.of(calls), timedOutages, followsClock, !ownRun);
    boolean expires = !ownRun && rules.expiry() != null;
    return new HistoryFile(
        rules,
        expires ? ShownWrites.settle(history) : history,
        i -> numbers[i],
        List.copyOf(clients.keySet()),
        times,
        foreignKeys.warning());
  }
}
