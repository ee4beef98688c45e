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
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.AnswerForm;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Example;
import dev.recallcheck.internal.model.Lent;
import dev.recallcheck.internal.model.Memories;
import dev.recallcheck.internal.model.Memory;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType.Trait;
import dev.recallcheck.internal.model.Token;
import dev.recallcheck.internal.model.Use;
import dev.recallcheck.internal.model.UsualForm;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The operations on records, the plainest first. Each constant is all there is of one. */
public enum RecordOperation implements RecordModel.OnRecords {
  GET("get", List.of(ID), UsualForm.RECORD, Use.READ) {
    @Override
    Object call(LongTermMemory layer, Caller caller, Operation read, Lent lent) throws Exception {
      return layer.get(caller, read.get(ID));
    }

    @Override
    public List<Records> effect(RecordModel model, Records held, Call call) {
      return model.get(held, call);
    }
  },

  LIST("list", List.of(), UsualForm.RECORDS, Use.POSSIBLE_READ, SHOWS_ALL, MANY_ITEMS) {
    @Override
    Object call(LongTermMemory layer, Caller caller, Operation read, Lent lent) throws Exception {
      return layer.list(caller);
    }

    @Override
    public List<Records> effect(RecordModel model, Records held, Call call) {
      return model.list(held, call);
    }
  },

  SEARCH(
      "search",
      List.of(QUERY),
      UsualForm.RECORDS,
      Use.POSSIBLE_READ,
      REQUIRED,
      QUERIES,
      MANY_ITEMS) {
    @Override
    Object call(LongTermMemory layer, Caller caller, Operation read, Lent lent) throws Exception {
      return layer.search(caller, read.get(QUERY));
    }

    @Override
    public List<Records> effect(RecordModel model, Records held, Call call) {
      return model.search(held, call);
    }

    @Override
    public List<Operation> forms(Example example) {
      return List.of(search(example.caller(), new Query(example.word(), 2)));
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

  PUT("put", List.of(RECORD), UsualForm.ID, Use.OVERWRITE, REQUIRED, WRITES, ADDS) {
    @Override
    Object call(LongTermMemory layer, Caller caller, Operation write, Lent lent) throws Exception {
      return layer.put(caller, write.get(RECORD));
    }

    @Override
    public List<Records> effect(RecordModel model, Records held, Call call) {
      return model.put(held, call);
    }

    @Override
    public List<Operation> forms(Example example) {
      Operation put = by(example.caller());
      MemoryRecord fresh = example.newRecord();
      return List.of(put.with(RECORD, fresh), put.with(RECORD, fresh.withId(example.id())));
    }
  },

  DELETE("delete", List.of(ID), UsualForm.NOTHING, Use.WRITE, WRITES, EVICTS) {
    @Override
    Object call(LongTermMemory layer, Caller caller, Operation write, Lent lent) throws Exception {
      layer.delete(caller, write.get(ID));
      return Answer.DONE;
    }

    @Override
    public List<Records> effect(RecordModel model, Records held, Call call) {
      return model.delete(held, call);
    }
  },

  DELETE_ALL("deleteAll", List.of(), UsualForm.NOTHING, Use.WRITE, WRITES, CLEARS, MANY_ITEMS) {
    @Override
    Object call(LongTermMemory layer, Caller caller, Operation write, Lent lent) throws Exception {
      layer.deleteAll(caller);
      return Answer.DONE;
    }

    @Override
    public List<Records> effect(RecordModel model, Records held, Call call) {
      return model.deleteAll(held, call);
    }
  },

  UPDATE("update", List.of(ID, TEXT, METADATA), UsualForm.NOTHING, Use.WRITE, WRITES, EDITS) {
    @Override
    Object call(LongTermMemory layer, Caller caller, Operation write, Lent lent) throws Exception {
      String text = write.find(TEXT).orElse(null);
      layer.update(
          caller, write.get(ID), text, write.find(METADATA).map(lent::metadata).orElse(null));
      return Answer.DONE;
    }

    @Override
    public List<Records> effect(RecordModel model, Records held, Call call) {
      return model.update(held, call);
    }

    @Override
    public List<Operation> forms(Example example) {
      Operation update = super.forms(example).get(0);
      MemoryRecord fresh = example.newRecord();
      Operation ofText = update.with(TEXT, fresh.text());
      return fresh.metadata().isEmpty()
          ? List.of(ofText)
          : List.of(ofText, update.with(METADATA, fresh.metadata()));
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

  PUT_ALL("putAll", List.of(RECORDS), UsualForm.IDS, Use.OVERWRITE, WRITES, ADDS, MANY_ITEMS) {
    @Override
    Object call(LongTermMemory layer, Caller caller, Operation write, Lent lent) throws Exception {
      return layer.putAll(caller, lent.records(write.records()));
    }

    @Override
    public List<Records> effect(RecordModel model, Records held, Call call) {
      return model.put(held, call);
    }

    @Override
    public List<Operation> forms(Example example) {
      Operation put = by(example.caller());
      MemoryRecord over = example.fresh().get(1).withId(example.id());
      return List.of(
          put.with(RECORDS, example.fresh()),
          put.with(RECORDS, List.of(example.newRecord(), over)));
    }
  },

  SHARE("share", List.of(RECORD, READERS), UsualForm.ID, Use.OVERWRITE, WRITES, ADDS) {
    @Override
    Object call(LongTermMemory layer, Caller caller, Operation write, Lent lent) throws Exception {
      return layer.share(caller, write.get(RECORD), new LinkedHashSet<>(write.readers()));
    }

    @Override
    public List<Records> effect(RecordModel model, Records held, Call call) {
      return model.put(held, call);
    }

    @Override
    public List<Operation> forms(Example example) {
      return List.of(
          by(example.caller())
              .with(RECORD, example.newRecord())
              .with(READERS, List.of(example.reader())));
    }
  };

  @SuppressWarnings("ImmutableEnumChecker") // Its lists and sets are unmodifiable.
  private final Declaration declaration;

  private final Use use;

  RecordOperation(
      String spelling, List<Argument<?>> arguments, AnswerForm answer, Use use, Trait... traits) {
    this.declaration = new Declaration(spelling, arguments, answer, Set.of(traits));
    this.use = use;
  }

  abstract Object call(LongTermMemory layer, Caller caller, Operation operation, Lent lent)
      throws Exception;

  static Operation search(Caller caller, Query query) {
    return SEARCH.by(caller).with(QUERY, query);
  }

  @Override
  public Object call(Adapter adapter, Operation operation) throws Exception {
    Lent lent = new Lent();
    return lent.takeBack(call((LongTermMemory) adapter, operation.caller(), operation, lent));
  }

  @Override
  public Use use() {
    return use;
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
