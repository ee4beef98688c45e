package dev.recallcheck;

import dev.recallcheck.adapter.Feature;
import dev.recallcheck.internal.generate.AwkwardValues;
import dev.recallcheck.internal.generate.Generator;
import dev.recallcheck.internal.generate.RelatedIds;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitrary;

/**
 * RecallCheck's generators, for your own jqwik properties.
 *
 * <pre>{@code
 * static final RunningCheck CHECK = RecallCheck.conversation(MyAdapter::new).open();
 *
 * @Property
 * void holds(@ForAll("scenarios") Scenario scenario) {
 *   CHECK.assertHolds(scenario);
 * }
 *
 * @Provide
 * Arbitrary<Scenario> scenarios() {
 *   return RecallArbitraries.scenarios(CHECK);
 * }
 *
 * @AfterContainer
 * static void stop() {
 *   CHECK.close();
 * }
 * }</pre>
 *
 * <p>The property passes if the layer keeps its contract. If its key leaves out the user, it fails
 * with a {@code leak}, which jqwik shrinks to two steps. Surefire runs the class only if its name
 * ends in {@code Test}.
 */
public final class RecallArbitraries {
  private RecallArbitraries() {}

  /** Scenarios within what the check's layer offers. jqwik shrinks them as a check would. */
  public static Arbitrary<Scenario> scenarios(RunningCheck check) {
    return Generator.arbitrary(check.start().terms()).map(Scenario::new);
  }

  /** Two or three distinct ids that a careless layer confuses, such as "u1" and "u*". */
  public static Arbitrary<List<String>> relatedIds() {
    return RelatedIds.families("u");
  }

  /** Metadata with awkward values of the given types; always empty if none is a metadata type. */
  public static Arbitrary<Map<String, Object>> metadata(Feature... types) {
    return AwkwardValues.metadata(List.of(types));
  }
}
