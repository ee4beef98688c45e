package dev.recallcheck.internal.memories.longterm;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.OperationType.Trait;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a whole history tells the {@link FactModel}: who wrote each token, and where it was seen.
 */
final class FactIndex {
  private final Contract contract;
  private final Map<Caller, List<Call>> byScope = new HashMap<>();
  private final Map<Caller, Set<String>> tokens = new HashMap<>();
  private final Map<Caller, Set<String>> deletedIds = new HashMap<>();

  /** By reader and token, the owners who have shared it with them. */
  private final Map<String, Map<String, Set<Caller>>> shared = new HashMap<>();

  // The model asks for these once for each mark.
  private final IdentityHashMap<Call, Set<String>> written = new IdentityHashMap<>();
  private final IdentityHashMap<Call, Set<String>> shown = new IdentityHashMap<>();
  private final IdentityHashMap<Call, Set<String>> spared = new IdentityHashMap<>();
  private final IdentityHashMap<Call, Boolean> removing = new IdentityHashMap<>();

  FactIndex(Contract contract, List<Call> calls) {
    this.contract = contract;
    for (Call call : calls) {
      byScope.computeIfAbsent(scope(call), key -> new ArrayList<>()).add(call);
      tokens.computeIfAbsent(scope(call), key -> new LinkedHashSet<>()).addAll(written(call));
      if (call.type() == RecordOperation.DELETE) {
        deletedIds
            .computeIfAbsent(scope(call), key -> new LinkedHashSet<>())
            .addAll(call.operation().ids());
      }
    }
    calls.stream().filter(call -> !call.operation().readers().isEmpty()).forEach(this::noteShare);
  }

  /** The readers also see what an update later puts into the record. */
  private void noteShare(Call share) {
    Stream<Call> edits = beside(share).filter(call -> call.type() == RecordOperation.UPDATE);
    List<String> lent =
        Stream.concat(Stream.of(share), edits).flatMap(call -> written(call).stream()).toList();
    for (String reader : share.operation().readers()) {
      Map<String, Set<Caller>> owners = shared.computeIfAbsent(reader, key -> new HashMap<>());
      lent.forEach(
          token -> owners.computeIfAbsent(token, key -> new HashSet<>()).add(scope(share)));
    }
  }

  Set<String> tokens(Caller scope) {
    return tokens.getOrDefault(scope, Set.of());
  }

  Set<String> deletedIds(Caller scope) {
    return deletedIds.getOrDefault(scope, Set.of());
  }

  Set<String> written(Call write) {
    return written.computeIfAbsent(
        write, key -> new LinkedHashSet<>(contract.tokens(write.operation().texts())));
  }

  Set<String> shown(Call read) {
    return shown.computeIfAbsent(
        read, key -> new LinkedHashSet<>(contract.tokens(read.answer().texts())));
  }

  /** The owners from whom a read may have this token. */
  Set<Caller> sources(Call read, String token) {
    Set<Caller> owners =
        new HashSet<>(
            shared
                .getOrDefault(read.operation().caller().user(), Map.of())
                .getOrDefault(token, Set.of()));
    if (tokens(scope(read)).contains(token)) {
      owners.add(scope(read));
    }
    return owners;
  }

  /** Whether anybody has shared a record with its caller. */
  boolean isReader(Call read) {
    return shared.containsKey(read.operation().caller().user());
  }

  /**
   * Whether a write may take the text of a record away, and with it any token that is only there.
   */
  boolean removesText(Call write) {
    return removing.computeIfAbsent(
        write,
        key ->
            write.type().has(Trait.ADDS)
                ? !contract.storeChoosesIds()
                    && beside(write)
                        .anyMatch(
                            other ->
                                other.type().has(Trait.ADDS)
                                    && !write.before(other)
                                    && sharesAnId(write, other))
                : write.type() == RecordOperation.DELETE || !write.operation().texts().isEmpty());
  }

  private static boolean sharesAnId(Call one, Call other) {
    return !Collections.disjoint(new HashSet<>(one.operation().ids()), other.operation().ids());
  }

  /**
   * The tokens that a fresh read has shown in records which the write does not name, with no write
   * of a text since.
   */
  Set<String> spared(Call write) {
    return spared.computeIfAbsent(
        write,
        key -> {
          List<Call> movers =
              beside(write)
                  .filter(call -> !call.operation().texts().isEmpty() && !write.before(call))
                  .toList();
          List<String> texts =
              beside(write)
                  .filter(
                      read ->
                          read.before(write)
                              && !isReader(read)
                              && contract.visibility().of(read.type())
                                  == Contract.Consistency.LINEARIZABLE)
                  .filter(read -> movers.stream().allMatch(mover -> mover.before(read)))
                  .flatMap(read -> read.answer().hits().stream().map(Hit::record))
                  .filter(record -> !write.operation().ids().contains(record.id()))
                  .map(MemoryRecord::text)
                  .toList();
          return new HashSet<>(contract.tokens(texts));
        });
  }

  /** Whether a read shows one state, in which no update or share can have repeated a text. */
  boolean isUndisturbed(Call read) {
    return contract.visibility().of(read.type()) == Contract.Consistency.LINEARIZABLE
        && beside(read)
            .filter(call -> call.type().writes() && !read.before(call))
            .noneMatch(
                write ->
                    write.overlaps(read)
                        || write.type() == RecordOperation.UPDATE
                        || write.type() == RecordOperation.SHARE);
  }

  /** The other calls in its scope. */
  private Stream<Call> beside(Call call) {
    return byScope.getOrDefault(scope(call), List.of()).stream()
        .filter(
            other ->
                !other.start().equals(call.start()) || !other.operation().equals(call.operation()));
  }

  private Caller scope(Call call) {
    return contract.scope(call.operation().caller());
  }
}
