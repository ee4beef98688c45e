package dev.recallcheck.internal.scenario;

import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Moment;
import dev.recallcheck.internal.model.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * What happened in one run.
 *
 * @param outages when the server was restarted or killed
 * @param followsClock whether the layer's own deadlines move with the scenario's clock
 * @param recorded whether it was recorded elsewhere, with another embedder and no clock moves
 */
public record History(
    List<Call> calls, List<Outage> outages, boolean followsClock, boolean recorded) {

  /** A restart or a kill, while no call was running. */
  public record Outage(Fault fault, Moment at) {}

  public History {
    calls = List.copyOf(calls);
    outages = List.copyOf(outages);
  }

  /** The history of a run of our own. */
  public History(List<Call> calls, List<Outage> outages, boolean followsClock) {
    this(calls, outages, followsClock, false);
  }

  public static History of(List<Call> calls) {
    return new History(calls, List.of(), false);
  }

  /** The outages at which the contract lets writes be lost. */
  public List<Outage> lossyOutages(Contract contract) {
    return outages.stream()
        .filter(outage -> outage.fault().mayLose(contract.durability()))
        .toList();
  }

  public History withCalls(List<Call> newCalls) {
    return new History(newCalls, outages, followsClock, recorded);
  }

  /**
   * The other reads lose their answers. They stay, since each may have refreshed a time to live.
   */
  public History keepingReads(Predicate<Call> kept) {
    Outcome setAside = new Outcome.Unknown("set aside");
    return map(
        call -> call.type().writes() || kept.test(call) ? call : call.ending(setAside, call.end()));
  }

  /** Without the calls that were refused as conflicts, which have no effect. */
  public History withoutConflicts() {
    return calls.stream().anyMatch(Call::conflicted)
        ? withCalls(calls.stream().filter(call -> !call.conflicted()).toList())
        : this;
  }

  public History map(UnaryOperator<Call> change) {
    return withCalls(calls.stream().map(change).toList());
  }

  /** What was known at this point: calls that were still running have an unknown outcome. */
  public History until(long order) {
    List<Call> known = new ArrayList<>();
    for (Call call : calls) {
      if (call.end().order() <= order) {
        known.add(call);
      } else if (call.start().order() <= order) {
        known.add(call.ending(new Outcome.Unknown("still running"), call.end().never()));
      }
    }
    List<Outage> earlier = outages.stream().filter(each -> each.at().order() <= order).toList();
    return new History(known, earlier, followsClock, recorded);
  }
}
