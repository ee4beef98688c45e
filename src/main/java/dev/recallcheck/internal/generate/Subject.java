package dev.recallcheck.internal.generate;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.internal.model.IdField;
import dev.recallcheck.internal.model.Memory;
import java.util.List;
import java.util.stream.Stream;

/** Who makes a call, and the item that it is about where items have ids. */
public record Subject(Caller caller, String id) {
  /** Those that the calls of this layer have. */
  public static List<IdField> fields(ScenarioTerms terms) {
    Memory memory = terms.contract().memory();
    Caller caller = memory.caller(terms.profile().features(), "", "", "");
    return Stream.of(IdField.values())
        .filter(field -> field != IdField.SESSION || caller.session() != null)
        .filter(field -> field != IdField.AGENT || caller.agent() != null)
        .filter(field -> field != IdField.ITEM || memory.takesAnyId())
        .toList();
  }

  public Subject with(IdField field, String value) {
    return switch (field) {
      case USER -> new Subject(new Caller(value, caller.session(), caller.agent()), id);
      case SESSION -> new Subject(new Caller(caller.user(), value, caller.agent()), id);
      case AGENT -> new Subject(new Caller(caller.user(), caller.session(), value), id);
      case ITEM -> new Subject(caller, value);
    };
  }
}
