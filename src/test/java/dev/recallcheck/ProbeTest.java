package dev.recallcheck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recallcheck.adapter.LongTermMemory;
import dev.recallcheck.internal.files.Contracts;
import dev.recallcheck.internal.launch.ServerSpec;
import dev.recallcheck.internal.launch.ServerTypes;
import dev.recallcheck.internal.run.JavaLayer;
import dev.recallcheck.internal.run.Layer;
import dev.recallcheck.internal.run.LayerUnderTest;
import dev.recallcheck.internal.search.Engines;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

/** The calls that come before a search. Faults are aimed by how many requests they make. */
class ProbeTest {
  private final List<String> calls = new CopyOnWriteArrayList<>();

  /** Probes a layer that offers every operation, keeps nothing, and notes its calls. */
  private void probe(String contract) {
    InvocationHandler noting =
        (proxy, method, arguments) -> {
          String name = method.getName();
          if (arguments != null) {
            calls.add(
                name.equals("putAll") ? "putAll of " + ((List<?>) arguments[1]).size() : name);
          }
          return switch (name) {
            case "features", "rejections" -> Set.of();
            case "put", "share" -> "id";
            case "contract" -> "";
            case "get" -> Optional.empty();
            default -> List.of();
          };
        };
    Class<?>[] offered = {LongTermMemory.class};
    Object layer = Proxy.newProxyInstance(getClass().getClassLoader(), offered, noting);
    Layer.Opener opener = JavaLayer.opener(context -> (LongTermMemory) layer);
    Engines.start(
            new LayerUnderTest(opener, opener, LayerUnderTest.Topology.REPLICAS),
            ServerSpec.of(ServerTypes.named("none")),
            Contracts.parse(contract, "the test's contract"))
        .close();
  }

  @Test
  void eachWriteHasOneItemAndTheReadsComeBeforeAnyRemoval() {
    probe("memory: long-term");
    List<String> last = calls.subList(calls.lastIndexOf("put"), calls.size());
    assertThat(last.subList(0, 4)).containsOnly("put", "putAll of 1", "share", "update");
    assertThat(last.subList(4, 7)).containsOnly("get", "list", "search");
    assertThat(last.subList(7, last.size())).containsExactly("delete", "deleteAll");
  }

  @Test
  void aContractForAnotherMemoryIsRefusedWithTheNamesOfBoth() {
    assertThatThrownBy(() -> probe("memory: conversation"))
        .hasMessage("the contract is for conversation memory, and the layer is long-term memory");
  }
}
