package dev.recallcheck.internal.shrink;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.model.Rewrite;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Changes one sort of step or value wherever it stands in a scenario. */
public final class Rewrites {
  private Rewrites() {}

  /** The scenario with all steps of a type replaced. */
  static <S extends Step> Scenario allSteps(
      Scenario scenario, Class<S> type, Function<S, List<Step>> change) {
    List<Step> steps = new ArrayList<>();
    for (Step step : scenario.steps()) {
      steps.addAll(type.isInstance(step) ? change.apply(type.cast(step)) : List.of(step));
    }
    return new Scenario(steps);
  }

  /** A scenario for each replacement of each single step of a type. */
  static <S extends Step> Stream<Scenario> eachStep(
      Scenario scenario, Class<S> type, Function<S, Stream<List<Step>>> change) {
    List<Step> steps = scenario.steps();
    return IntStream.range(0, steps.size())
        .filter(at -> type.isInstance(steps.get(at)))
        .boxed()
        .flatMap(
            at -> change.apply(type.cast(steps.get(at))).map(other -> scenario.with(at, other)));
  }

  public static Scenario names(Scenario scenario, UnaryOperator<String> change) {
    return scenario.rewrite(
        new Rewrite() {
          @Override
          public String name(String name) {
            return change.apply(name);
          }
        });
  }

  public static Scenario callers(Scenario scenario, UnaryOperator<Caller> change) {
    return scenario.rewrite(
        new Rewrite() {
          @Override
          public Caller caller(Caller caller) {
            return change.apply(caller);
          }
        });
  }

  static Scenario texts(Scenario scenario, UnaryOperator<String> change) {
    return scenario.rewrite(
        new Rewrite() {
          @Override
          public String text(String text) {
            return change.apply(text);
          }
        });
  }

  /** All texts but those of queries. */
  public static Scenario writtenTexts(Scenario scenario, UnaryOperator<String> change) {
    return scenario.rewrite(
        new Rewrite() {
          @Override
          public String text(String text) {
            return change.apply(text);
          }

          @Override
          public Query query(Query query) {
            return query;
          }
        });
  }

  static Scenario messages(Scenario scenario, UnaryOperator<Message> change) {
    return scenario.rewrite(
        new Rewrite() {
          @Override
          public Message message(Message message) {
            return change.apply(message);
          }
        });
  }

  /** The edit is made to a copy of each map. */
  public static Scenario metadata(Scenario scenario, Consumer<Map<String, @Nullable Object>> edit) {
    return scenario.rewrite(
        new Rewrite() {
          @Override
          public Map<String, @Nullable Object> metadata(Map<String, @Nullable Object> metadata) {
            Map<String, @Nullable Object> copy = new LinkedHashMap<>(metadata);
            edit.accept(copy);
            return Collections.unmodifiableMap(copy);
          }
        });
  }

  static Scenario queries(Scenario scenario, UnaryOperator<Query> change) {
    return scenario.rewrite(
        new Rewrite() {
          @Override
          public Query query(Query query) {
            return change.apply(query);
          }
        });
  }
}
