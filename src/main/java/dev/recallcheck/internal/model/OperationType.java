package dev.recallcheck.internal.model;

import dev.recallcheck.internal.format.Words;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The kinds of operation, plainest first within each memory. */
public enum OperationType {
  HISTORY("history", Memory.CONVERSATION, false),
  /** {@code history} with {@code last}, which an adapter offers separately. */
  LAST("history", Memory.CONVERSATION, false),
  APPEND("append", Memory.CONVERSATION, true),
  CLEAR("clear", Memory.CONVERSATION, true),
  POP("pop", Memory.CONVERSATION, true),
  REPLACE("replace", Memory.CONVERSATION, true),
  REPLACE_IF("replaceIf", Memory.CONVERSATION, true),
  GET("get", Memory.LONG_TERM, false),
  LIST("list", Memory.LONG_TERM, false),
  SEARCH("search", Memory.LONG_TERM, false),
  PUT("put", Memory.LONG_TERM, true),
  DELETE("delete", Memory.LONG_TERM, true),
  DELETE_ALL("deleteAll", Memory.LONG_TERM, true),
  UPDATE("update", Memory.LONG_TERM, true),
  PUT_ALL("putAll", Memory.LONG_TERM, true),
  SHARE("share", Memory.LONG_TERM, true);

  private static final Map<String, OperationType> BY_NAME =
      Stream.of(values())
          .collect(Collectors.toMap(kind -> Words.fold(kind.spelling), kind -> kind, (a, b) -> a));

  private final String spelling;
  private final Memory memory;
  private final boolean writes;

  OperationType(String spelling, Memory memory, boolean writes) {
    this.spelling = spelling;
    this.memory = memory;
    this.writes = writes;
  }

  /** The name in files and reports. */
  public String spelling() {
    return spelling;
  }

  public Memory memory() {
    return memory;
  }

  public String show(Answer answer) {
    return ShowCalls.answer(this, answer);
  }

  public boolean writes() {
    return writes;
  }

  /** The kind that a contract names when it speaks of this one. */
  OperationType family() {
    return this == LAST ? HISTORY : this;
  }

  public static Optional<OperationType> named(String word) {
    return Optional.ofNullable(BY_NAME.get(Words.fold(word)));
  }
}
