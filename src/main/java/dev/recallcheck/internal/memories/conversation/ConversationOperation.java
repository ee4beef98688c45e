package dev.recallcheck.internal.memories.conversation;

import static dev.recallcheck.internal.model.Argument.MESSAGES;
import static dev.recallcheck.internal.model.Argument.REPLACEMENT;
import static dev.recallcheck.internal.model.OperationType.Trait.ADDS;
import static dev.recallcheck.internal.model.OperationType.Trait.CLEARS;
import static dev.recallcheck.internal.model.OperationType.Trait.EVICTS;
import static dev.recallcheck.internal.model.OperationType.Trait.MANY_ITEMS;
import static dev.recallcheck.internal.model.OperationType.Trait.QUERIES;
import static dev.recallcheck.internal.model.OperationType.Trait.REQUIRED;
import static dev.recallcheck.internal.model.OperationType.Trait.SHOWS_ALL;
import static dev.recallcheck.internal.model.OperationType.Trait.VARIANT;
import static dev.recallcheck.internal.model.OperationType.Trait.WRITES;

import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.AnswerForm;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.Example;
import dev.recallcheck.internal.model.Memories;
import dev.recallcheck.internal.model.Memory;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** The operations on a conversation, the plainest first. Each constant is all there is of one. */
public enum ConversationOperation implements OperationType {
  HISTORY("history", List.of(), AnswerForm.MESSAGES, REQUIRED, SHOWS_ALL) {
    @Override
    Object call(ConversationMemory layer, String user, String session, Operation read)
        throws Exception {
      return layer.history(user, session);
    }
  },

  LAST("history", List.of(ConversationArguments.LAST), AnswerForm.MESSAGES, VARIANT, QUERIES) {
    @Override
    Object call(ConversationMemory layer, String user, String session, Operation read)
        throws Exception {
      return layer.history(user, session, read.get(ConversationArguments.LAST));
    }

    @Override
    Operation draw(ConversationWorkload draws, Caller caller) {
      int held = draws.guess(caller).size();
      return last(caller, draws.chance.pick(List.of(0, 1, 2, 3, held, held + 1, 100)));
    }

    @Override
    public Operation example(Example example) {
      return last(example.caller(), 1);
    }

    @Override
    public Stream<Operation> simpler(Operation read) {
      return Stream.of(last(read.caller(), 1));
    }
  },

  APPEND(
      "append", List.of(MESSAGES), AnswerForm.NOTHING, REQUIRED, WRITES, ADDS, EVICTS, MANY_ITEMS) {
    @Override
    Object call(ConversationMemory layer, String user, String session, Operation write)
        throws Exception {
      layer.append(user, session, new ArrayList<>(write.messages()));
      return Answer.DONE;
    }

    @Override
    Operation draw(ConversationWorkload draws, Caller caller) {
      return by(caller).withMessages(draws.messages());
    }

    @Override
    public Operation example(Example example) {
      return by(example.caller()).withMessages(example.newMessages());
    }
  },

  CLEAR("clear", List.of(), AnswerForm.NOTHING, WRITES, CLEARS) {
    @Override
    Object call(ConversationMemory layer, String user, String session, Operation write)
        throws Exception {
      layer.clear(user, session);
      return Answer.DONE;
    }
  },

  POP("pop", List.of(), AnswerForm.MESSAGE, WRITES) {
    @Override
    Object call(ConversationMemory layer, String user, String session, Operation write)
        throws Exception {
      return layer.pop(user, session);
    }
  },

  REPLACE("replace", List.of(REPLACEMENT), AnswerForm.NOTHING, WRITES, MANY_ITEMS) {
    @Override
    Object call(ConversationMemory layer, String user, String session, Operation write)
        throws Exception {
      layer.replace(user, session, new ArrayList<>(write.messages()));
      return Answer.DONE;
    }

    @Override
    Operation draw(ConversationWorkload draws, Caller caller) {
      return by(caller).withMessages(draws.chance.percent(15) ? List.of() : draws.messages());
    }

    @Override
    public Operation example(Example example) {
      return by(example.caller()).withMessages(example.newMessages());
    }
  },

  REPLACE_IF(
      "replaceIf", List.of(ConversationArguments.EXPECTED, REPLACEMENT), AnswerForm.FLAG, WRITES) {
    @Override
    Object call(ConversationMemory layer, String user, String session, Operation write)
        throws Exception {
      List<Message> expected = new ArrayList<>(write.get(ConversationArguments.EXPECTED));
      return layer.replaceIf(user, session, expected, new ArrayList<>(write.messages()));
    }

    @Override
    Operation draw(ConversationWorkload draws, Caller caller) {
      return by(caller)
          .with(ConversationArguments.EXPECTED, draws.nearGuess(caller))
          .withMessages(draws.chance.percent(10) ? List.of() : draws.messages());
    }

    @Override
    public Operation example(Example example) {
      return by(example.caller())
          .with(ConversationArguments.EXPECTED, List.of(Message.of(example.text())))
          .withMessages(example.newMessages());
    }
  };

  @SuppressWarnings("ImmutableEnumChecker") // Its lists and sets are unmodifiable.
  private final Declaration declaration;

  ConversationOperation(
      String spelling, List<Argument<?>> arguments, AnswerForm answer, Trait... traits) {
    this.declaration = new Declaration(spelling, arguments, answer, Set.of(traits));
  }

  /** The layer gets lists of its own, which it may keep or change. */
  abstract Object call(ConversationMemory layer, String user, String session, Operation operation)
      throws Exception;

  /** An operation with random arguments. */
  Operation draw(ConversationWorkload draws, Caller caller) {
    return by(caller);
  }

  static Operation last(Caller caller, int count) {
    return LAST.by(caller).with(ConversationArguments.LAST, count);
  }

  @Override
  public Object call(Adapter adapter, Operation operation) throws Exception {
    Caller caller = operation.caller();
    String session = Objects.requireNonNull(caller.session());
    return call((ConversationMemory) adapter, caller.user(), session, operation);
  }

  @Override
  public Declaration declaration() {
    return declaration;
  }

  @Override
  public Memory memory() {
    return Memories.instance(Conversations.class);
  }
}
