package dev.recallcheck.internal.files;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.recallcheck.internal.format.Json;
import dev.recallcheck.internal.format.Node;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.model.Memory;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.ValueJson;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.scenario.Step.Invoke;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A scenario as a JSON list of steps. */
public final class ScenarioJson {
  private static final List<String> INVOKE_KEYS =
      List.of("step", "client", "count", "split", "fault", "request", "orderly", "then");
  private static final int MOST_CLIENTS = 64;
  private static final int MOST_LATER_FAULTS = 7;
  private static final int MOST_STEPS = 10_000;
  private static final int MOST_ITEMS = 100_000;
  private static final int MOST_CHARACTERS = 16_000_000;

  private ScenarioJson() {}

  public static JsonNode write(Scenario scenario) {
    return Json.tree(scenario.steps().stream().map(ScenarioJson::write).toList());
  }

  private static ObjectNode write(Step step) {
    ObjectNode json = Json.object();
    if (step instanceof Invoke invoke) {
      OperationJson.write(
          invoke.operation(), json.put("step", invoke.id()).put("client", invoke.client()));
      if (invoke.count() > 1) {
        json.put("count", invoke.count());
      }
      if (invoke.split()) {
        json.put("split", true);
      }
      Step.Strike strike = invoke.strike();
      if (strike != null) {
        write(strike, json);
        if (strike.orderly()) {
          json.put("orderly", true);
        }
        for (Step.Strike later = strike.then(); later != null; later = later.then()) {
          write(later, json.withArrayProperty("then").addObject());
        }
      }
    } else if (step instanceof Step.Race race) {
      json.put("race", Words.of(race.mode())).set("schedule", Json.tree(race.schedule()));
      json.set("calls", Json.tree(race.invokes().stream().map(ScenarioJson::write).toList()));
    } else if (step instanceof Step.Advance advance) {
      json.put("advance", Show.duration(advance.by()));
    } else if (step instanceof Step.Disrupt disrupt) {
      json.put("fault", Words.of(disrupt.fault()));
      Optional.ofNullable(disrupt.client()).ifPresent(client -> json.put("client", client));
      Optional.ofNullable(disrupt.server()).ifPresent(server -> json.put("server", server));
    }
    return json;
  }

  private static void write(Step.Strike strike, ObjectNode json) {
    json.put("fault", Words.of(strike.fault())).put("request", strike.request());
  }

  /** A step may name only one of the {@code servers}. */
  public static Scenario read(Node list, Memory memory, List<String> servers) {
    Scenario scenario =
        new Scenario(list.list().stream().map(node -> step(node, memory, servers)).toList());
    if (scenario.steps().isEmpty()) {
      throw list.error("the scenario has no steps");
    }
    requireRoom(scenario, list);
    Set<Integer> ids = new HashSet<>();
    for (Invoke invoke : scenario.invokes()) {
      if (!ids.add(invoke.id())) {
        throw list.error("two calls have the step number " + invoke.id());
      }
    }
    return scenario;
  }

  /** A few bytes of {@code count} can stand for more than any heap holds. */
  private static void requireRoom(Scenario scenario, Node list) {
    long items = 0;
    long characters = 0;
    for (Invoke invoke : scenario.invokes()) {
      Operation operation = invoke.operation();
      List<?> written = operation.records().isEmpty() ? operation.messages() : operation.records();
      if (!written.isEmpty()) {
        long copies = invoke.count() - 1L;
        items += written.size() + copies;
        characters += copies * written.get(written.size() - 1).toString().length();
      }
    }
    requireAtMost(MOST_STEPS, scenario.size(), "has more than %,d steps", list);
    requireAtMost(MOST_ITEMS, items, "writes more than %,d messages or records", list);
    requireAtMost(
        MOST_CHARACTERS, characters, "has counts that copy more than %,d characters", list);
  }

  private static void requireAtMost(int most, long count, String problem, Node list) {
    if (count > most) {
      throw list.error("the scenario " + String.format(Locale.ROOT, problem, most));
    }
  }

  private static Step step(Node node, Memory memory, List<String> servers) {
    if (node.optional("race").isPresent()) {
      return race(node.only("race", "schedule", "calls"), memory);
    }
    if (node.optional("advance").isPresent()) {
      return new Step.Advance(node.only("advance").required("advance").duration());
    }
    if (node.optional("fault").isPresent() && node.optional("op").isEmpty()) {
      return disrupt(node.only("fault", "client", "server"), servers);
    }
    if (Stream.of("op", "step", "user").allMatch(key -> node.entry(key).isEmpty())) {
      // No call, so the key that names the type of step may be misspelt.
      node.only("race", "schedule", "calls", "advance", "fault", "client", "server");
    }
    return invoke(node, memory);
  }

  private static Step disrupt(Node node, List<String> servers) {
    Fault fault = fault(node.required("fault"), false);
    Optional<Node> server = node.optional("server");
    if (server.isPresent() && !fault.stopsServer()) {
      throw server.get().error("server goes with a restart or a kill");
    }
    return new Step.Disrupt(
        fault,
        node.optional("client").map(ScenarioJson::client).orElse(null),
        server.map(name -> server(name, servers)).orElse(null));
  }

  private static String server(Node name, List<String> servers) {
    return servers.stream()
        .filter(each -> Words.same(each, name.text()))
        .findFirst()
        .orElseThrow(() -> name.expected("a server of the report: " + String.join(", ", servers)));
  }

  private static Step race(Node node, Memory memory) {
    List<Node> calls = ValueJson.filled(node.required("calls")).list();
    List<Invoke> invokes = calls.stream().map(call -> invoke(call, memory)).toList();
    List<Node> moves = node.optional("schedule").map(Node::list).orElse(List.of());
    List<Integer> schedule = moves.stream().map(move -> move.atLeast(0)).toList();
    return new Step.Race(node.required("race").choice(Step.Mode.class), invokes, schedule);
  }

  private static Invoke invoke(Node node, Memory memory) {
    Operation operation = OperationJson.readStep(node, memory, INVOKE_KEYS);
    for (String key : List.of("request", "then")) {
      if (node.optional(key).isPresent() && node.optional("fault").isEmpty()) {
        throw node.required(key).error(key + " needs a fault");
      }
    }
    return new Invoke(
        node.required("step").atLeast(0),
        node.optional("client").map(ScenarioJson::client).orElse(0),
        operation,
        node.optional("count").map(count -> (int) count.whole(1, MOST_ITEMS)).orElse(1),
        node.flag("split"),
        node.optional("fault").map(fault -> strike(fault, node)).orElse(null));
  }

  private static Step.Strike strike(Node fault, Node call) {
    Fault first = fault(fault, true);
    int request = call.required("request").atLeast(1);
    Step.Strike strike = new Step.Strike(first, request, call.flag("orderly"));
    List<Node> later = call.optional("then").map(Node::list).orElse(List.of());
    if (later.size() > MOST_LATER_FAULTS) {
      throw call.required("then").error("then has more than " + MOST_LATER_FAULTS + " faults");
    }
    for (Node next : later) {
      Node aim = next.only("fault", "request").required("request");
      if (aim.atLeast(1) <= request) {
        throw aim.expected("above " + request + ", which the fault before it hits");
      }
      request = aim.atLeast(1);
      strike = strike.followedBy(new Step.Strike(fault(next.required("fault"), true), request));
    }
    return strike;
  }

  public static int client(Node node) {
    return (int) node.whole(0, MOST_CLIENTS - 1);
  }

  private static Fault fault(Node node, boolean onRequest) {
    Fault fault = node.choice(Fault.class);
    if (fault.hitsRequest() != onRequest) {
      throw node.error(
          Words.of(fault) + (onRequest ? " is a step of its own" : " belongs on a call"));
    }
    return fault;
  }
}
