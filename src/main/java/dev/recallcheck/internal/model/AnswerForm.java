package dev.recallcheck.internal.model;

import dev.recallcheck.internal.format.Node;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an operation answers: in Java, in JSON and to people. */
public interface AnswerForm {
  /** Whether it tells what the memory held, so that a history must give it. */
  boolean tellsState();

  /** The answer that holds these items, as a Java adapter gives them. */
  Answer of(List<?> items);

  /** Reads a result. Fields that it does not know are the layer's own business. */
  Answer read(Node result, Operation operation);

  /** Reads a result in a file, where a misspelt key would look like a field that the layer lost. */
  Answer readStrictly(Node result, Operation operation);

  /** The result, in values that a JSON writer takes. */
  @Nullable Object write(Answer answer);

  /** Empty if it has nothing worth showing. */
  String show(Answer answer);
}
