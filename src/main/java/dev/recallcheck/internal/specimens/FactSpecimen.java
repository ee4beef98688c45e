package dev.recallcheck.internal.specimens;

import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.MemoryRecord;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The mistakes that are planted in long-term layers with a policy, one in each specimen. */
@SuppressWarnings("ImmutableEnumChecker") // The factories hold no state.
enum FactSpecimen {
  BATCH_VECTORS_SHIFTED(
      PolicyTargets.RECORDS,
      "A text of a batch that the embedder fails on is skipped, so the later ones get the wrong vectors",
      context ->
          new RecordsLayer(context) {
            @Override
            List<Row> rows(List<MemoryRecord> records) {
              List<List<Float>> vectors = new ArrayList<>();
              for (MemoryRecord record : records) {
                try {
                  vectors.add(vector(record.text()));
                } catch (UncheckedIOException e) {
                  if (vectors.isEmpty() && record.equals(records.get(records.size() - 1))) {
                    throw e;
                  }
                }
              }
              return IntStream.range(0, records.size())
                  .mapToObj(
                      at -> new Row(records.get(at), vectors.get(Math.min(at, vectors.size() - 1))))
                  .toList();
            }
          }),

  REPEAT_CHECKED_FIRST(
      PolicyTargets.UNIQUE,
      "A put looks for its text, and stores it in a later transaction",
      context ->
          new UniqueLayer(context) {
            @Override
            public String put(Caller caller, MemoryRecord record) {
              Row row = new Row(record, vector(record.text()));
              return holder(load(caller.user()), record)
                  .orElseGet(
                      () ->
                          change(
                              caller.user(),
                              rows -> {
                                rows.put(record.id(), row);
                                return record.id();
                              }));
            }
          }),

  REPEAT_ACROSS_USERS(
      PolicyTargets.UNIQUE,
      "A text that any user has stored counts as a repeat",
      context ->
          new UniqueLayer(context) {
            @Override
            public String put(Caller caller, MemoryRecord record) {
              boolean othersHaveIt =
                  load(EVERYONE).keySet().stream()
                      .filter(user -> !user.equals(caller.user()))
                      .anyMatch(user -> holder(load(user), record).isPresent());
              change(
                  EVERYONE,
                  users ->
                      store(
                          users,
                          new Row(new MemoryRecord(caller.user(), caller.user()), List.of())));
              return othersHaveIt ? record.id() : super.put(caller, record);
            }
          }),

  KEYWORDS_OUTLIVE_DELETE(
      PolicyTargets.HYBRID,
      "A deleted record stays in the keyword index, and is found there",
      context ->
          new HybridLayer(context) {
            @Override
            public void delete(Caller caller, String id) {
              Row deleted = load(caller.user()).get(id);
              if (deleted != null) {
                change(besideRecords(caller), index -> store(index, deleted));
              }
              super.delete(caller, id);
            }

            @Override
            Collection<Row> candidates(Caller caller) {
              Map<String, Row> both = load(besideRecords(caller));
              both.putAll(load(caller.user()));
              return both.values();
            }
          }),

  FACT_OUTLIVES_ERASURE(
      PolicyTargets.FACTS,
      "The model is shown the user's last text, also once that has been erased",
      withLastText(FactSpecimen::besideRecords)),

  FACT_OF_ANOTHER_USER(
      PolicyTargets.FACTS,
      "The model is shown the last text of any user",
      withLastText(caller -> FactSpecimen.EVERYONE));

  /** No user has this name, so it is that of a document apart. */
  private static final String EVERYONE = "recallcheck:everyone";

  final Target target;

  FactSpecimen(Target control, String about, Adapter.Factory<?> layer) {
    this.target = control.specimen(this, about, layer);
  }

  private static String besideRecords(Caller caller) {
    return "recallcheck:beside:" + caller.user();
  }

  private static Adapter.Factory<?> withLastText(Function<Caller, String> document) {
    return context ->
        new FactsLayer(context) {
          @Override
          public String put(Caller caller, MemoryRecord record) {
            String last =
                change(
                    document.apply(caller),
                    texts -> {
                      Row earlier = texts.put("last", new Row(record.withId("last"), List.of()));
                      return earlier == null ? "" : earlier.record().text();
                    });
            return super.put(caller, record.withText(last + "\n" + record.text()));
          }
        };
  }
}
