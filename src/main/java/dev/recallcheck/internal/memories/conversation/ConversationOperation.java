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
import dev.recallcheck.internal.memories.conversation.ConversationModel.Transition;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.AnswerForm;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.Example;
import dev.recallcheck.internal.model.Lent;
import dev.recallcheck.internal.model.Memories;
import dev.recallcheck.internal.model.Memory;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType.Trait;
import dev.recallcheck.internal.model.Use;
import dev.recallcheck.internal.model.UsualForm;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** The operations on a conversation, the plainest first. Each constant is all there is of one. */
public enum ConversationOperation implements ConversationModel.OnConversation {
  HISTORY("history", List.of(), UsualForm.MESSAGES, Use.READ, REQUIRED, SHOWS_ALL) {
    @Override
    Object call(ConversationMemory layer, String user, String session, Operation read, Lent lent)
        throws Exception {
      return layer.history(user, session);
    }

    @Override
    public List<Transition> effect(ConversationModel model, HeldMessages held, Operation read) {
      return model.history(held);
    }
  },

  LAST(
      "history",
      List.of(ConversationArguments.LAST),
      UsualForm.MESSAGES,
      Use.POSSIBLE_READ,
      VARIANT,
      QUERIES) {
    @Override
    Object call(ConversationMemory layer, String user, String session, Operation read, Lent lent)
        throws Exception {
      return layer.history(user, session, read.get(ConversationArguments.LAST));
    }

    @Override
    public List<Transition> effect(ConversationModel model, HeldMessages held, Operation read) {
      return model.last(held, read.get(ConversationArguments.LAST));
    }

    @Override
    public List<Operation> forms(Example example) {
      return List.of(last(example.caller(), 1));
    }

    @Override
    public Stream<Operation> simpler(Operation read) {
      return Stream.of(last(read.caller(), 1));
    }
  },

  APPEND(
      "append",
      List.of(MESSAGES),
      UsualForm.NOTHING,
      Use.WRITE,
      REQUIRED,
      WRITES,
      ADDS,
      EVICTS,
      MANY_ITEMS) {
    @Override
    Object call(ConversationMemory layer, String user, String session, Operation write, Lent lent)
        throws Exception {
      layer.append(user, session, lent.messages(write.messages()));
      return Answer.DONE;
    }

    @Override
    public List<Transition> effect(ConversationModel model, HeldMessages held, Operation write) {
      return model.append(held, write.messages());
    }

    @Override
    public List<Operation> parts(Operation write) {
      return write.messages().stream().map(one -> write.withMessages(List.of(one))).toList();
    }

    @Override
    public List<Operation> forms(Example example) {
      return List.of(by(example.caller()).withMessages(example.newMessages()));
    }
  },

  CLEAR("clear", List.of(), UsualForm.NOTHING, Use.WRITE, WRITES, CLEARS) {
    @Override
    Object call(ConversationMemory layer, String user, String session, Operation write, Lent lent)
        throws Exception {
      layer.clear(user, session);
      return Answer.DONE;
    }

    @Override
    public List<Transition> effect(ConversationModel model, HeldMessages held, Operation write) {
      return model.clear();
    }
  },

  POP("pop", List.of(), UsualForm.MESSAGE, Use.POSSIBLE_ACCESS, WRITES) {
    @Override
    Object call(ConversationMemory layer, String user, String session, Operation write, Lent lent)
        throws Exception {
      return layer.pop(user, session);
    }

    @Override
    public List<Transition> effect(ConversationModel model, HeldMessages held, Operation write) {
      return model.pop(held);
    }
  },

  REPLACE("replace", List.of(REPLACEMENT), UsualForm.NOTHING, Use.OVERWRITE, WRITES, MANY_ITEMS) {
    @Override
    Object call(ConversationMemory layer, String user, String session, Operation write, Lent lent)
        throws Exception {
      layer.replace(user, session, lent.messages(write.messages()));
      return Answer.DONE;
    }

    @Override
    public List<Transition> effect(ConversationModel model, HeldMessages held, Operation write) {
      return model.replace(write.messages());
    }

    @Override
    public List<Operation> parts(Operation write) {
      List<Operation> parts = new ArrayList<>(List.of(CLEAR.by(write.caller())));
      parts.addAll(APPEND.parts(APPEND.by(write.caller()).withMessages(write.messages())));
      return parts;
    }

    @Override
    public List<Operation> forms(Example example) {
      return List.of(by(example.caller()).withMessages(example.newMessages()));
    }
  },

  REPLACE_IF(
      "replaceIf",
      List.of(ConversationArguments.EXPECTED, REPLACEMENT),
      UsualForm.FLAG,
      Use.OVERWRITE,
      WRITES) {
    @Override
    Object call(ConversationMemory layer, String user, String session, Operation write, Lent lent)
        throws Exception {
      List<Message> expected = lent.messages(write.get(ConversationArguments.EXPECTED));
      return layer.replaceIf(user, session, expected, lent.messages(write.messages()));
    }

    @Override
    public List<Transition> effect(ConversationModel model, HeldMessages held, Operation write) {
      return model.replaceIf(held, write.get(ConversationArguments.EXPECTED), write.messages());
    }

    @Override
    public Use use(Answer answer) {
      return answer.equals(new Answer.Flag(false)) ? Use.POSSIBLE_ACCESS : super.use(answer);
    }

    @Override
    public List<Operation> forms(Example example) {
      return List.of(
          by(example.caller())
              .with(ConversationArguments.EXPECTED, example.held())
              .withMessages(example.newMessages()));
    }
  },

  /** {@link UserSessions} says what it is to each conversation, as it does of the next. */
  LIST_SESSIONS(
      "listSessions", List.of(), UsualForm.SESSIONS, Use.NONE, Trait.SPANS_USER, MANY_ITEMS) {
    @Override
    Object call(ConversationMemory layer, String user, String session, Operation read, Lent lent)
        throws Exception {
      return layer.listSessions(user);
    }
  },

  CLEAR_ALL(
      "clearAll",
      List.of(),
      UsualForm.NOTHING,
      Use.WRITE,
      Trait.SPANS_USER,
      WRITES,
      CLEARS,
      MANY_ITEMS) {
    @Override
    Object call(ConversationMemory layer, String user, String session, Operation write, Lent lent)
        throws Exception {
      layer.clearAll(user);
      return Answer.DONE;
    }
  };

  @SuppressWarnings("ImmutableEnumChecker") // Its lists and sets are unmodifiable.
  private final Declaration declaration;

  private final Use use;

  ConversationOperation(
      String spelling, List<Argument<?>> arguments, AnswerForm answer, Use use, Trait... traits) {
    this.declaration = new Declaration(spelling, arguments, answer, Set.of(traits));
    this.use = use;
  }

  abstract Object call(
      ConversationMemory layer, String user, String session, Operation operation, Lent lent)
      throws Exception;

  static Operation last(Caller caller, int count) {
    return LAST.by(caller).with(ConversationArguments.LAST, count);
  }

  @Override
  public Object call(Adapter adapter, Operation operation) throws Exception {
    Caller caller = operation.caller();
    String session = Objects.requireNonNullElse(caller.session(), "");
    Lent lent = new Lent();
    return lent.takeBack(
        call((ConversationMemory) adapter, caller.user(), session, operation, lent));
  }

  @Override
  public Use use(Answer answer) {
    return use;
  }

  @Override
  public List<Transition> effect(ConversationModel model, HeldMessages held, Operation operation) {
    throw new IllegalStateException(this + " is no operation on one conversation");
  }

  /** One that takes the place of an operation on all sessions is given the first. */
  @Override
  public Caller fitted(Caller caller) {
    if (has(Trait.SPANS_USER)) {
      return caller.session() == null ? caller : Caller.of(caller.user());
    }
    return caller.session() == null ? new Caller(caller.user(), "s1", null) : caller;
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
