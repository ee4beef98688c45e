package dev.recallcheck.internal.memories.longterm;

import static dev.recallcheck.internal.model.Argument.ID;
import static dev.recallcheck.internal.model.Argument.METADATA;
import static dev.recallcheck.internal.model.Argument.QUERY;
import static dev.recallcheck.internal.model.Argument.READERS;
import static dev.recallcheck.internal.model.Argument.RECORD;
import static dev.recallcheck.internal.model.Argument.RECORDS;
import static dev.recallcheck.internal.model.Argument.TEXT;
import static dev.recallcheck.internal.model.OperationType.Trait.ADDS;
import static dev.recallcheck.internal.model.OperationType.Trait.CLEARS;
import static dev.recallcheck.internal.model.OperationType.Trait.EDITS;
import static dev.recallcheck.internal.model.OperationType.Trait.EVICTS;
import static dev.recallcheck.internal.model.OperationType.Trait.MANY_ITEMS;
import static dev.recallcheck.internal.model.OperationType.Trait.QUERIES;
import static dev.recallcheck.internal.model.OperationType.Trait.REQUIRED;
import static dev.recallcheck.internal.model.OperationType.Trait.SHOWS_ALL;
import static dev.recallcheck.internal.model.OperationType.Trait.WRITES;

import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Condition;
import dev.recallcheck.adapter.LongTermMemory;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.AnswerForm;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.Example;
import dev.recallcheck.internal.model.Memories;
import dev.recallcheck.internal.model.Memory;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.Token;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The operations on records, the plainest first. Each constant is all there is of one. */
public enum RecordOperation implements OperationType {
  GET("get", List.of(ID), AnswerForm.RECORD) {
    @Override
    Object call(LongTermMemory layer, Caller caller, Operation read) throws Exception {
      return layer.get(caller, read.get(ID));
    }
  },

  LIST("list", List.of(), AnswerForm.RECORDS, SHOWS_ALL, MANY_ITEMS) {
    @Override
    Object call(LongTermMemory layer, Caller caller, Operation read) throws Exception {
      return layer.list(caller);
    }
  },

  SEARCH("search", List.of(QUERY), AnswerForm.RECORDS, REQUIRED, QUERIES, MANY_ITEMS) {
    @Override
    Object call(LongTermMemory layer, Caller caller, Operation read) throws Exception {
      return layer.search(caller, read.get(QUERY));
    }

    @Override
    Operation draw(LongTermWorkload draws, LongTermWorkload.Aim aim) {
      return search(aim.caller(), draws.query());
    }

    @Override
    public Operation example(Example example) {
      return search(example.caller(), new Query(example.text(), 2));
    }

    @Override
    public Stream<Operation> simpler(Operation read) {
      Query query = read.get(QUERY);
      List<Query> queries = new ArrayList<>();
      queries.add(new Query(query.text(), query.k(), query.filter(), null));
      for (int at = 0; at < query.filter().size(); at++) {
        List<Condition> fewer = new ArrayList<>(query.filter());
        fewer.remove(at);
        queries.add(new Query(query.text(), query.k(), fewer, query.minScore()));
      }
      queries.add(new Query(Token.of(query.text()), query.k(), query.filter(), query.minScore()));
      for (int k : List.of(1, 2, 3, 10)) {
        queries.add(new Query(query.text(), k, query.filter(), query.minScore()));
      }
      return queries.stream().map(simpler -> read.with(QUERY, simpler));
    }
  },

  PUT("put", List.of(RECORD), AnswerForm.ID, REQUIRED, WRITES, ADDS) {
    @Override
    Object call(LongTermMemory layer, Caller caller, Operation write) throws Exception {
      return layer.put(caller, write.get(RECORD));
    }

    @Override
    Operation draw(LongTermWorkload draws, LongTermWorkload.Aim aim) {
      return by(aim.caller()).with(RECORD, draws.record(aim.ownId()));
    }

    @Override
    public Operation example(Example example) {
      return by(example.caller()).with(RECORD, example.newRecord());
    }
  },

  DELETE("delete", List.of(ID), AnswerForm.NOTHING, WRITES, EVICTS) {
    @Override
    Object call(LongTermMemory layer, Caller caller, Operation write) throws Exception {
      layer.delete(caller, write.get(ID));
      return Answer.DONE;
    }
  },

  DELETE_ALL("deleteAll", List.of(), AnswerForm.NOTHING, WRITES, CLEARS, MANY_ITEMS) {
    @Override
    Object call(LongTermMemory layer, Caller caller, Operation write) throws Exception {
      layer.deleteAll(caller);
      return Answer.DONE;
    }
  },

  UPDATE("update", List.of(ID, TEXT, METADATA), AnswerForm.NOTHING, WRITES, EDITS) {
    @Override
    Object call(LongTermMemory layer, Caller caller, Operation write) throws Exception {
      String text = write.find(TEXT).orElse(null);
      layer.update(caller, write.get(ID), text, write.find(METADATA).orElse(null));
      return Answer.DONE;
    }

    @Override
    Operation draw(LongTermWorkload draws, LongTermWorkload.Aim aim) {
      return draws.withNewFields(super.draw(draws, aim));
    }

    @Override
    public Operation example(Example example) {
      return super.example(example).with(TEXT, example.tokens().get());
    }

    @Override
    public Stream<Operation> simpler(Operation write) {
      return Stream.of(write.with(METADATA, null), write.with(TEXT, null))
          .filter(half -> !half.equals(write) && flaw(half).isEmpty());
    }

    @Override
    public Optional<String> flaw(Operation write) {
      return write.find(TEXT).isEmpty() && write.find(METADATA).isEmpty()
          ? Optional.of("an update needs text or metadata")
          : Optional.empty();
    }
  },

  PUT_ALL("putAll", List.of(RECORDS), AnswerForm.IDS, WRITES, ADDS, MANY_ITEMS) {
    @Override
    Object call(LongTermMemory layer, Caller caller, Operation write) throws Exception {
      return layer.putAll(caller, new ArrayList<>(write.records()));
    }

    @Override
    Operation draw(LongTermWorkload draws, LongTermWorkload.Aim aim) {
      return by(aim.caller()).with(RECORDS, draws.batch(aim.ownId()));
    }

    @Override
    public Operation example(Example example) {
      return by(example.caller()).with(RECORDS, List.of(example.newRecord(), example.newRecord()));
    }
  },

  SHARE("share", List.of(RECORD, READERS), AnswerForm.ID, WRITES, ADDS) {
    @Override
    Object call(LongTermMemory layer, Caller caller, Operation write) throws Exception {
      return layer.share(caller, write.get(RECORD), new LinkedHashSet<>(write.readers()));
    }

    @Override
    Operation draw(LongTermWorkload draws, LongTermWorkload.Aim aim) {
      return by(aim.caller())
          .with(READERS, List.of(draws.otherUser(aim.caller())))
          .with(RECORD, draws.sharedRecord(aim.caller()));
    }

    @Override
    public Operation example(Example example) {
      return by(example.caller()).with(RECORD, example.newRecord()).with(READERS, List.of("bob"));
    }
  };

  @SuppressWarnings("ImmutableEnumChecker") // Its lists and sets are unmodifiable.
  private final Declaration declaration;

  RecordOperation(
      String spelling, List<Argument<?>> arguments, AnswerForm answer, Trait... traits) {
    this.declaration = new Declaration(spelling, arguments, answer, Set.of(traits));
  }

  /** The layer gets lists of its own, which it may keep or change. */
  abstract Object call(LongTermMemory layer, Caller caller, Operation operation) throws Exception;

  /** An operation with random arguments. */
  Operation draw(LongTermWorkload draws, LongTermWorkload.Aim aim) {
    return takes(ID) ? by(aim.caller()).with(ID, aim.anyId()) : by(aim.caller());
  }

  static Operation search(Caller caller, Query query) {
    return SEARCH.by(caller).with(QUERY, query);
  }

  @Override
  public Object call(Adapter adapter, Operation operation) throws Exception {
    return call((LongTermMemory) adapter, operation.caller(), operation);
  }

  @Override
  public Declaration declaration() {
    return declaration;
  }

  @Override
  public Memory memory() {
    return Memories.instance(LongTerm.class);
  }
}
