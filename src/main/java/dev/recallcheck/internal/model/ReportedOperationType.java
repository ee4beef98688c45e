package dev.recallcheck.internal.model;

import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.internal.format.Node;
import java.util.List;
import java.util.Set;

/** A user's operation as a report has it: a name and arguments, and no code. */
public record ReportedOperationType(@Override Memory memory, @Override Declaration declaration)
    implements OperationType {
  /** What the name of a user's operation follows in a file. */
  public static final String PREFIX = "own:";

  /** Each that it may have. */
  public static final List<Argument<?>> ARGUMENTS =
      List.of(Argument.ID, Argument.OWN, Argument.TEXT);

  /** The type of the operation in this map, whose name is given without its prefix. */
  public static ReportedOperationType of(Memory memory, String name, Node json) {
    List<Argument<?>> arguments =
        ARGUMENTS.stream().filter(argument -> json.optional(argument.key()).isPresent()).toList();
    return new ReportedOperationType(
        memory, new Declaration(name, arguments, UsualForm.NOTHING, Set.of(Trait.OWN)));
  }

  @Override
  public int ordinal() {
    return memory.operations().size();
  }

  @Override
  public Object call(Adapter adapter, Operation operation) {
    throw new IllegalStateException(spelling() + " has not been declared");
  }
}
