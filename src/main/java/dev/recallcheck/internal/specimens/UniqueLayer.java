package dev.recallcheck.internal.specimens;

import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.MemoryRecord;
import java.util.Map;
import java.util.Optional;

/** Keeps each text of a user once. It looks for the text and stores it in one transaction. */
class UniqueLayer extends RecordsLayer {
  UniqueLayer(Context context) {
    super(context);
  }

  @Override
  String store(Map<String, Row> rows, Row row) {
    return holder(rows, row.record()).orElseGet(() -> super.store(rows, row));
  }

  /** The id of the row with the same text. */
  static Optional<String> holder(Map<String, Row> rows, MemoryRecord record) {
    return rows.values().stream()
        .map(Row::record)
        .filter(held -> held.text().equals(record.text()))
        .map(MemoryRecord::id)
        .findFirst();
  }
}
