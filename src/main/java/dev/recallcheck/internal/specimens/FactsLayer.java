package dev.recallcheck.internal.specimens;

import dev.recallcheck.adapter.ChatModel;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.MemoryRecord;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/**
 * Stores what the chat model makes of each text, and merges that into the newest record while it is
 * short.
 */
class FactsLayer extends RecordsLayer {
  private static final int SHORT = 20;

  final ChatModel chat;

  FactsLayer(Context context) {
    super(context);
    this.chat = context.chat().replying("Knows of %s", "%s");
  }

  /** The vector is that of the fact, which is not known yet. */
  @Override
  final List<Row> rows(List<MemoryRecord> records) {
    return records.stream().map(record -> new Row(record, List.of())).toList();
  }

  @Override
  final String store(Map<String, Row> rows, Row row) {
    Optional<MemoryRecord> merged =
        rows.values().stream()
            .map(Row::record)
            .reduce((older, newer) -> newer)
            .filter(newest -> newest.text().length() < SHORT);
    String fact =
        chat.reply(merged.map(MemoryRecord::text).orElse("") + "\n" + row.record().text());
    String id = merged.map(MemoryRecord::id).orElseGet(() -> UUID.randomUUID().toString());
    return super.store(rows, new Row(row.record().withId(id).withText(fact), vector(fact)));
  }
}
