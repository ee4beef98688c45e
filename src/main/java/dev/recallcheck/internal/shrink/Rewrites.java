package dev.recallcheck.internal.shrink;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.model.Rewrite;
import dev.recallcheck.internal.scenario.Scenario;
import java.util.Collections;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Changes one sort of value wherever it stands in a scenario. */
final class Rewrites {
  private Rewrites() {}

  static Scenario names(Scenario scenario, UnaryOperator<String> change) {
    return scenario.rewrite(
        new Rewrite() {
          @Override
          public String name(String name) {
            return change.apply(name);
          }
        });
  }

  static Scenario callers(Scenario scenario, UnaryOperator<Caller> change) {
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
  static Scenario writtenTexts(Scenario scenario, UnaryOperator<String> change) {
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

  static Scenario metadata(Scenario scenario, UnaryOperator<Map<String, @Nullable Object>> change) {
    return scenario.rewrite(
        new Rewrite() {
          @Override
          public Map<String, @Nullable Object> metadata(Map<String, @Nullable Object> metadata) {
            return Collections.unmodifiableMap(change.apply(metadata));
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
