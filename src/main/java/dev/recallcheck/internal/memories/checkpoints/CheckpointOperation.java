package dev.recallcheck.internal.memories.checkpoints;

import static dev.recallcheck.internal.memories.checkpoints.CheckpointArguments.BEFORE;
import static dev.recallcheck.internal.memories.checkpoints.CheckpointArguments.CHANNEL;
import static dev.recallcheck.internal.memories.checkpoints.CheckpointArguments.DROPS;
import static dev.recallcheck.internal.memories.checkpoints.CheckpointArguments.FILTER;
import static dev.recallcheck.internal.memories.checkpoints.CheckpointArguments.LIMIT;
import static dev.recallcheck.internal.memories.checkpoints.CheckpointArguments.PARENT;
import static dev.recallcheck.internal.memories.checkpoints.CheckpointArguments.PATH;
import static dev.recallcheck.internal.memories.checkpoints.CheckpointArguments.TASK;
import static dev.recallcheck.internal.memories.checkpoints.CheckpointArguments.WRITES;
import static dev.recallcheck.internal.model.Argument.ID;
import static dev.recallcheck.internal.model.Argument.RECORD;

import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.CheckpointMemory;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.internal.memories.checkpoints.CheckpointArguments.Written;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.AnswerForm;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.Example;
import dev.recallcheck.internal.model.Memories;
import dev.recallcheck.internal.model.Memory;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.UsualForm;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The operations on checkpoints, the plainest first. The user is the thread, and the session the
 * namespace.
 */
enum CheckpointOperation implements OperationType {
  GET("getCheckpoint", List.of(ID), CheckpointForm.ONE) {
    @Override
    Object call(CheckpointMemory layer, String thread, String namespace, Operation read)
        throws Exception {
      return layer.getCheckpoint(thread, namespace, read.get(ID));
    }
  },
  LATEST("getLatest", List.of(), CheckpointForm.ONE) {
    @Override
    Object call(CheckpointMemory layer, String thread, String namespace, Operation read)
        throws Exception {
      return layer.getLatest(thread, namespace);
    }
  },
  LIST("listCheckpoints", List.of(), CheckpointForm.MANY, Trait.REQUIRED, Trait.SHOWS_ALL) {
    @Override
    Object call(CheckpointMemory layer, String thread, String namespace, Operation read)
        throws Exception {
      return layer.listCheckpoints(thread, namespace);
    }
  },
  FIND("findCheckpoints", List.of(FILTER, BEFORE, LIMIT), CheckpointForm.MANY, Trait.QUERIES) {
    @Override
    Object call(CheckpointMemory layer, String thread, String namespace, Operation read)
        throws Exception {
      return layer.findCheckpoints(
          thread,
          namespace,
          read.find(FILTER).orElse(Map.of()),
          read.find(BEFORE).orElse(null),
          read.find(LIMIT).orElse(null));
    }

    @Override
    public List<Operation> forms(Example example) {
      return List.of(by(example.caller()).with(LIMIT, 1));
    }
  },
  LIST_THREAD("listThread", List.of(), CheckpointForm.MANY, Trait.SPANS_USER) {
    @Override
    Object call(CheckpointMemory layer, String thread, String namespace, Operation read)
        throws Exception {
      return layer.listThread(thread);
    }
  },
  PUT(
      "putCheckpoint",
      List.of(RECORD, CHANNEL, PARENT, DROPS),
      UsualForm.NOTHING,
      Trait.REQUIRED,
      Trait.WRITES,
      Trait.ADDS) {
    @Override
    Object call(CheckpointMemory layer, String thread, String namespace, Operation write)
        throws Exception {
      layer.putCheckpoint(thread, namespace, CheckpointArguments.checkpoint(write));
      return Answer.DONE;
    }

    @Override
    public List<Operation> forms(Example example) {
      Operation put = by(example.caller());
      MemoryRecord fresh = example.newRecord();
      return List.of(
          put.with(RECORD, fresh).with(PARENT, example.id()).with(CHANNEL, "b"),
          put.with(RECORD, fresh.withId(example.id())));
    }
  },
  PUT_WRITES(
      "putWrites",
      List.of(ID, TASK, PATH, WRITES),
      UsualForm.NOTHING,
      Trait.WRITES,
      Trait.EDITS,
      Trait.MANY_ITEMS) {
    @Override
    Object call(CheckpointMemory layer, String thread, String namespace, Operation write)
        throws Exception {
      layer.putWrites(
          thread,
          namespace,
          write.get(ID),
          write.find(PATH).orElse(""),
          CheckpointArguments.writes(write));
      return Answer.DONE;
    }

    /** Each call is of a task of its own, which is named after its first new item. */
    @Override
    public List<Operation> forms(Example example) {
      List<Written> writes =
          example.fresh().stream().map(item -> new Written("a", item.text())).toList();
      return List.of(
          writes(
              example.caller(), example.id(), "t" + example.newRecord().id().substring(1), writes));
    }

    @Override
    public List<String> ownTexts(Operation write) {
      return write.get(WRITES).stream().map(Written::text).toList();
    }

    @Override
    public Stream<Operation> simpler(Operation write) {
      List<Written> all = write.get(WRITES);
      Stream<List<Written>> others =
          Stream.of(
              all.subList(0, 1),
              all.subList(0, all.size() - 1),
              all.subList(1, all.size()),
              all.stream().map(each -> new Written("a", each.text())).toList());
      return Stream.concat(
          others.filter(some -> !some.isEmpty()).map(some -> write.with(WRITES, some)),
          Stream.of(write.with(PATH, null), write.with(TASK, "t1"), write.with(TASK, "t2")));
    }

    @Override
    public long weight(Operation write) {
      long special = write.get(WRITES).stream().filter(each -> !each.channel().equals("a")).count();
      return special
          + write.find(PATH).stream().count()
          + (write.get(TASK).matches("t[12]") ? 0 : 1);
    }

    @Override
    public Optional<String> flaw(Operation write) {
      return write.find(TASK).isEmpty() || write.find(WRITES).isEmpty()
          ? Optional.of("putWrites needs task and writes")
          : Optional.empty();
    }
  },
  DELETE_THREAD(
      "deleteThread",
      List.of(),
      UsualForm.NOTHING,
      Trait.SPANS_USER,
      Trait.WRITES,
      Trait.CLEARS,
      Trait.MANY_ITEMS) {
    @Override
    Object call(CheckpointMemory layer, String thread, String namespace, Operation write)
        throws Exception {
      layer.deleteThread(thread);
      return Answer.DONE;
    }
  },
  PRUNE("prune", List.of(), UsualForm.NOTHING, Trait.SPANS_USER, Trait.WRITES) {
    @Override
    Object call(CheckpointMemory layer, String thread, String namespace, Operation write)
        throws Exception {
      layer.prune(thread);
      return Answer.DONE;
    }
  };

  /** Those that an operation is simpler without. */
  private static final List<Argument<?>> OPTIONS =
      List.of(DROPS, PARENT, CHANNEL, FILTER, BEFORE, LIMIT);

  @SuppressWarnings("ImmutableEnumChecker") // Its lists and sets are unmodifiable.
  private final Declaration declaration;

  CheckpointOperation(
      String spelling, List<Argument<?>> arguments, AnswerForm answer, Trait... traits) {
    this.declaration = new Declaration(spelling, arguments, answer, Set.of(traits));
  }

  abstract Object call(CheckpointMemory layer, String thread, String namespace, Operation operation)
      throws Exception;

  static Operation writes(Caller caller, String id, String task, List<Written> writes) {
    return PUT_WRITES.by(caller).with(ID, id).with(TASK, task).with(WRITES, writes);
  }

  @Override
  public Object call(Adapter adapter, Operation operation) throws Exception {
    Caller caller = operation.caller();
    return call(
        (CheckpointMemory) adapter,
        caller.user(),
        Objects.requireNonNullElse(caller.session(), ""),
        operation);
  }

  @Override
  public Stream<Operation> simpler(Operation operation) {
    return options(operation).map(option -> operation.with(option, null));
  }

  @Override
  public long weight(Operation operation) {
    return options(operation).count();
  }

  private static Stream<Argument<?>> options(Operation operation) {
    return OPTIONS.stream().filter(option -> operation.find(option).isPresent());
  }

  /** Without a namespace, an operation on one is on the root. */
  @Override
  public Caller fitted(Caller caller) {
    return new Caller(
        caller.user(),
        has(Trait.SPANS_USER) ? null : Objects.requireNonNullElse(caller.session(), ""),
        null);
  }

  @Override
  public Declaration declaration() {
    return declaration;
  }

  @Override
  public Memory memory() {
    return Memories.instance(Checkpoints.class);
  }
}
