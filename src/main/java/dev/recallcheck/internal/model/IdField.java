package dev.recallcheck.internal.model;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.internal.format.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/** One of the ids in a call. */
public enum IdField {
  USER("users"),
  SESSION("sessions"),
  AGENT("agents"),
  ITEM("recordIds");

  /** What a contract and a check call all ids of this field. */
  public final String plural;

  IdField(String plural) {
    this.plural = plural;
  }

  /** The letter that its ids begin with. */
  public String stem() {
    return Words.of(this).substring(0, 1);
  }

  /** Changes each id, knowing its field. */
  public static Rewrite rewriting(BiFunction<IdField, String, String> change) {
    return new Rewrite() {
      @Override
      public String name(String user) {
        return change.apply(USER, user);
      }

      @Override
      public String id(String id) {
        return change.apply(ITEM, id);
      }

      @Override
      public String session(String session) {
        return change.apply(SESSION, session);
      }

      @Override
      public Caller caller(Caller caller) {
        return new Caller(
            name(caller.user()),
            caller.session() == null ? null : session(caller.session()),
            caller.agent() == null ? null : change.apply(AGENT, caller.agent()));
      }
    };
  }

  /** Each id of an operation, with its field. */
  public static List<Map.Entry<IdField, String>> in(Operation operation) {
    List<Map.Entry<IdField, String>> ids = new ArrayList<>();
    operation.rewrite(
        rewriting(
            (field, id) -> {
              ids.add(Map.entry(field, id));
              return id;
            }));
    return ids;
  }
}
