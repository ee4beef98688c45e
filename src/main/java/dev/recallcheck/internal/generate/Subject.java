package dev.recallcheck.internal.generate;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.model.Memory;
import java.util.List;
import java.util.stream.Stream;

/** Who makes a call, and the item that it is about where items have ids. */
public record Subject(Caller caller, String id) {
  /** One of the ids in a call. */
  public enum Field {
    USER,
    SESSION,
    AGENT,
    ITEM;

    /** Those that the calls of this layer have. */
    public static List<Field> of(ScenarioTerms terms) {
      Memory memory = terms.contract().memory();
      Caller caller = memory.caller(terms.profile().features(), "", "", "");
      return Stream.of(values())
          .filter(field -> field != SESSION || caller.session() != null)
          .filter(field -> field != AGENT || caller.agent() != null)
          .filter(field -> field != ITEM || memory.identifiesItems())
          .toList();
    }

    /** The letter that its ids begin with. */
    public String stem() {
      return Words.of(this).substring(0, 1);
    }
  }

  public Subject with(Field field, String value) {
    return switch (field) {
      case USER -> new Subject(new Caller(value, caller.session(), caller.agent()), id);
      case SESSION -> new Subject(new Caller(caller.user(), value, caller.agent()), id);
      case AGENT -> new Subject(new Caller(caller.user(), caller.session(), value), id);
      case ITEM -> new Subject(caller, value);
    };
  }
}
