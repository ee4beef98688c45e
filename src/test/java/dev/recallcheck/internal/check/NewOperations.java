package dev.recallcheck.internal.check;

import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.memories.conversation.ConversationModel;
import dev.recallcheck.internal.memories.conversation.ConversationModel.Transition;
import dev.recallcheck.internal.memories.conversation.HeldMessages;
import dev.recallcheck.internal.memories.longterm.RecordModel;
import dev.recallcheck.internal.memories.longterm.Records;
import dev.recallcheck.internal.memories.longterm.StoredRecord;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.AnswerForm;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.ContractKey;
import dev.recallcheck.internal.model.Memory;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.OperationType.Trait;
import dev.recallcheck.internal.model.Operations;
import dev.recallcheck.internal.model.Place;
import dev.recallcheck.internal.model.Use;
import dev.recallcheck.internal.model.UsualForm;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Operations and a contract key that no faster way of the checker has heard of. */
final class NewOperations {
  static final OperationType DROP_OLDEST = new DropOldest();
  static final OperationType SHOUT = new Shout();
  static final OperationType KEEP_ONLY = new KeepOnly();
  private static final ContractKey<Integer> KEY = ContractKey.limit("new");

  private NewOperations() {}

  /** The same promises, under which the general search runs on the plain model alone. */
  static Contract withNewKey(Contract contract) {
    return contract.with(KEY, 1);
  }

  /** Removes the oldest message, and returns it. */
  private static final class DropOldest extends Write implements ConversationModel.OnConversation {
    DropOldest() {
      super(Operations.CONVERSATION, "dropOldest", List.of(), UsualForm.MESSAGE);
    }

    @Override
    public List<Transition> effect(
        ConversationModel model, HeldMessages state, Operation operation) {
      List<Message> held = state.messages();
      int cut = Math.min(1, held.size());
      return List.of(
          new Transition(
              new HeldMessages(held.subList(cut, held.size())),
              new Answer.Messages(held.subList(0, cut))));
    }

    @Override
    public Use use(Answer answer) {
      return Use.WRITE;
    }
  }

  /** Turns the messages into capitals, and so into texts that no call wrote. */
  private static final class Shout extends Write implements ConversationModel.OnConversation {
    Shout() {
      super(Operations.CONVERSATION, "shout", List.of(), UsualForm.NOTHING);
    }

    @Override
    public List<Transition> effect(
        ConversationModel model, HeldMessages state, Operation operation) {
      List<Message> held = state.messages();
      List<Message> loud =
          held.stream()
              .map(each -> each.withContent(each.content().toUpperCase(Locale.ROOT)))
              .toList();
      return List.of(new Transition(new HeldMessages(loud), Answer.DONE));
    }

    @Override
    public Use use(Answer answer) {
      return Use.WRITE;
    }
  }

  /** If the record is there, deletes the caller's other ones. Answers whether it was. */
  private static final class KeepOnly extends Write implements RecordModel.OnRecords {
    KeepOnly() {
      super(Operations.LONG_TERM, "keepOnly", List.of(Argument.ID), UsualForm.FLAG);
    }

    @Override
    public List<Records> effect(RecordModel model, Records held, Call call) {
      Place kept = new Place(call.operation().caller(), call.operation().get(Argument.ID));
      boolean there = held.live().containsKey(kept);
      Map<Place, StoredRecord> rest = new HashMap<>(held.live());
      rest.keySet().removeIf(key -> there && key.scope().equals(kept.scope()) && !key.equals(kept));
      return call.answer().equals(new Answer.Flag(!there)) ? List.of() : List.of(new Records(rest));
    }

    @Override
    public Use use() {
      return Use.WRITE;
    }
  }

  private abstract static class Write implements OperationType {
    private final Memory memory;
    private final Declaration declaration;

    Write(Memory memory, String name, List<Argument<?>> arguments, AnswerForm answer) {
      this.memory = memory;
      this.declaration = new Declaration(name, arguments, answer, Set.of(Trait.WRITES));
    }

    @Override
    public Declaration declaration() {
      return declaration;
    }

    @Override
    public Memory memory() {
      return memory;
    }

    @Override
    public int ordinal() {
      return memory.operations().size();
    }

    @Override
    public Object call(Adapter adapter, Operation operation) {
      throw new UnsupportedOperationException("no layer offers " + this);
    }

    @Override
    public String toString() {
      return spelling();
    }
  }
}
