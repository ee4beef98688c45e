package dev.recallcheck.internal.generate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.adapter.Feature;
import dev.recallcheck.internal.files.Contracts;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Inventory;
import dev.recallcheck.internal.model.Memories;
import dev.recallcheck.internal.model.Memory;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.Operations;
import dev.recallcheck.internal.model.Unusual;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Profile;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class GeneratorTest {

  private static ScenarioTerms terms(
      Memory memory, Set<OperationType> kinds, Set<Feature> features, Set<Fault> faults) {
    Profile profile =
        new Profile(
            kinds.stream().filter(k -> k.memory() == memory).collect(Collectors.toSet()),
            features,
            List.of(":session:"),
            List.of(),
            Map.of(),
            null);
    Contract contract =
        memory == Operations.CONVERSATION
            ? Contracts.packed("redis.yaml")
            : memory == Operations.LONG_TERM
                ? Contracts.packed("chroma.yaml")
                : Contracts.defaults(memory);
    return new ScenarioTerms(
        contract, profile, faults, ScenarioTerms.ClockMoves.FREE, true, true, false, List.of());
  }

  private static ScenarioTerms everything(Memory memory) {
    return terms(
        memory,
        new LinkedHashSet<>(Memories.operations()),
        EnumSet.allOf(Feature.class),
        EnumSet.allOf(Fault.class));
  }

  private static List<Scenario> scenarios(ScenarioTerms terms, long seed, int count) {
    return IntStream.range(0, count)
        .mapToObj(index -> Generator.scenario(terms, seed, index))
        .toList();
  }

  private static List<Operation> operations(List<Scenario> scenarios) {
    return scenarios.stream().flatMap(scenario -> scenario.operations().stream()).toList();
  }

  @ParameterizedTest
  @MethodSource("dev.recallcheck.internal.model.Memories#all")
  void aScenarioDependsOnlyOnTheSeedAndItsIndex(Memory memory) {
    List<Scenario> inOrder = scenarios(everything(memory), 7, 200);

    assertThat(
            IntStream.range(0, 200)
                .parallel()
                .mapToObj(i -> Generator.scenario(everything(memory), 7, i))
                .toList())
        .isEqualTo(inOrder);
    assertThat(scenarios(everything(memory), 8, 200)).doesNotContainAnyElementsOf(inOrder);
  }

  @ParameterizedTest
  @MethodSource("dev.recallcheck.internal.model.Memories#all")
  void aBareLayerGetsOnlyWhatItDeclared(Memory memory) {
    Set<OperationType> required =
        Memories.operations().stream()
            .filter(type -> type.has(OperationType.Trait.REQUIRED))
            .collect(Collectors.toSet());
    List<Scenario> scenarios = scenarios(terms(memory, required, Set.of(), Set.of()), 1, 500);

    assertThat(scenarios).allMatch(scenario -> scenario.faults().isEmpty());
    assertThat(operations(scenarios))
        .isNotEmpty()
        .allSatisfy(
            operation -> {
              assertThat(operation.type()).isIn(required);
              assertThat(Unusual.in(operation))
                  .doesNotContain(Unusual.METADATA, Unusual.ROLE, Unusual.FILTER);
              assertThat(operation.caller().agent()).isNull();
            });
  }

  @Test
  void metadataHasOnlyTheDeclaredTypes() {
    ScenarioTerms terms =
        terms(
            Operations.LONG_TERM,
            new LinkedHashSet<>(Memories.operations()),
            Set.of(Feature.INTEGER_METADATA),
            Set.of());

    assertThat(
            Inventory.of(operations(scenarios(terms, 1, 300))).maps().stream()
                .flatMap(map -> map.values().stream()))
        .contains((1L << 53) + 1)
        .allMatch(Long.class::isInstance);
  }

  @ParameterizedTest
  @MethodSource("dev.recallcheck.internal.model.Memories#all")
  void aLongSearchUsesEveryOperationFaultAndKindOfRace(Memory memory) {
    ScenarioTerms terms = everything(memory);
    List<Scenario> scenarios = scenarios(terms, 2, 2000);
    List<Step.Race> races =
        scenarios.stream().flatMap(scenario -> scenario.races().stream()).toList();

    assertThat(operations(scenarios))
        .extracting(Operation::type)
        .containsAll(terms.profile().operations());
    assertThat(scenarios.stream().flatMap(scenario -> scenario.faults().stream()))
        .containsAll(EnumSet.complementOf(EnumSet.of(Fault.SLOW)));
    assertThat(races).extracting(Step.Race::mode).contains(Step.Mode.GATED, Step.Mode.FREE);
    assertThat(scenarios.stream().mapToInt(scenario -> scenario.clients().size()).max())
        .hasValue(16);
    assertThat(scenarios.stream().flatMap(scenario -> scenario.invokes().stream()))
        .anyMatch(Step.Invoke::split)
        .anyMatch(i -> i.count() > 100);
    assertThat(Inventory.of(operations(scenarios)).names())
        .contains("*")
        .anyMatch(name -> name.endsWith("1 "));
  }

  @Test
  void theFirstScenariosAreSmallerThanLaterOnes() {
    List<Scenario> scenarios = scenarios(everything(Operations.CONVERSATION), 1, 240);

    assertThat(scenarios.subList(0, 24).stream().mapToInt(Scenario::size).average().orElseThrow())
        .isLessThan(
            scenarios.subList(24, 240).stream().mapToInt(Scenario::size).average().orElseThrow());
  }
}
