package dev.recallcheck.internal.check;

import static dev.recallcheck.internal.memories.longterm.RecordOperation.DELETE;
import static dev.recallcheck.internal.memories.longterm.RecordOperation.DELETE_ALL;
import static dev.recallcheck.internal.memories.longterm.RecordOperation.GET;
import static dev.recallcheck.internal.memories.longterm.RecordOperation.LIST;
import static dev.recallcheck.internal.memories.longterm.RecordOperation.PUT;
import static dev.recallcheck.internal.memories.longterm.RecordOperation.PUT_ALL;
import static dev.recallcheck.internal.memories.longterm.RecordOperation.SEARCH;
import static dev.recallcheck.internal.memories.longterm.RecordOperation.UPDATE;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.memories.longterm.RecordKeys;
import dev.recallcheck.internal.memories.longterm.RecordOperation;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Calls;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.Operations;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A store of records that skips repeats, shuffles its hits, or merges and copies facts at will. */
final class RecordPolicies extends PolicyHistory {
  private static final List<String> IDS = List.of("a", "b", "c");

  private final Map<Caller, Map<String, String>> stored = new HashMap<>();
  private final boolean skipsRepeats;
  private final boolean shuffles;

  RecordPolicies(Random random, Contract contract) {
    super(random, contract);
    this.skipsRepeats = contract.find(RecordKeys.REPEATED_TEXT).isPresent();
    this.shuffles = contract.find(RecordKeys.RANKING).isPresent();
  }

  @Override
  Operation operation(boolean last) {
    Caller caller = random.nextInt(6) == 0 ? Calls.BOB : Calls.ALICE;
    RecordOperation read = shuffles ? SEARCH : LIST;
    RecordOperation type =
        last
            ? read
            : pick(List.of(PUT, PUT, PUT, PUT_ALL, read, read, GET, DELETE, DELETE_ALL, UPDATE));
    return switch (type) {
      case PUT -> Operations.put(caller, new MemoryRecord(pick(IDS), text()));
      case PUT_ALL ->
          Operations.putAll(
              caller, List.of(new MemoryRecord("a", text()), new MemoryRecord("b", text())));
      case SEARCH -> Operations.search(caller, new Query("far", 1 + random.nextInt(3)));
      case UPDATE -> Operations.update(caller, pick(IDS), text(), null);
      case GET, DELETE -> Operations.byId(type, caller, pick(IDS));
      default -> type.by(caller);
    };
  }

  private String text() {
    return skipsRepeats && random.nextBoolean() ? anyToken() : token();
  }

  @Override
  Answer answer(Operation operation) {
    Map<String, String> own = stored.computeIfAbsent(operation.caller(), key -> new TreeMap<>());
    switch ((RecordOperation) operation.type()) {
      case PUT, PUT_ALL -> {
        return new Answer.Ids(
            operation.records().stream().map(record -> put(own, record)).toList());
      }
      case DELETE -> own.remove(operation.ids().get(0));
      case DELETE_ALL -> own.clear();
      case UPDATE -> own.replace(operation.ids().get(0), operation.texts().get(0));
      default -> {
        List<Hit> hits = new ArrayList<>();
        own.forEach((id, text) -> hits.add(new Hit(new MemoryRecord(id, text))));
        hits.removeIf(
            hit ->
                operation.type() == GET
                    ? !operation.ids().contains(hit.record().id())
                    : shuffles && random.nextInt(4) == 0);
        Collections.shuffle(hits, random);
        return new Answer.Hits(hits.stream().limit(operation.count().orElse(99)).toList());
      }
    }
    return Answer.DONE;
  }

  private String put(Map<String, String> own, MemoryRecord record) {
    Optional<String> holder =
        own.keySet().stream().filter(id -> own.get(id).equals(record.text())).findFirst();
    if (skipsRepeats && holder.isPresent()) {
      return holder.get();
    }
    String id =
        contract.storeChoosesIds()
            ? Stream.concat(IDS.stream(), Stream.generate(this::token))
                .filter(free -> !own.containsKey(free))
                .findFirst()
                .orElseThrow()
            : record.id();
    if (!contract.extracts()) {
      own.put(id, record.text());
      return id;
    }
    String other = pick(IDS);
    String earlier =
        switch (random.nextInt(3)) {
          case 0 -> own.remove(other);
          case 1 -> own.get(other);
          default -> null;
        };
    // Under ids of the caller's, a fact goes where the put says, and takes along what is there.
    own.merge(
        id,
        "Knows " + Objects.toString(earlier, "") + " " + record.text(),
        (old, fact) -> random.nextBoolean() ? fact : old + " " + fact);
    return id;
  }

  @Override
  Answer changed(Call call) {
    if (call.answer() instanceof Answer.Ids given) {
      return new Answer.Ids(given.ids().stream().map(id -> pick(IDS)).toList());
    }
    List<Hit> hits =
        changed(call.answer().hits(), List.of(new Hit(new MemoryRecord(pick(IDS), anyToken()))));
    return new Answer.Hits(hits.stream().limit(call.type() == GET ? 1 : 99).toList());
  }
}
