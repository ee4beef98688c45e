package dev.recallcheck.internal.memories.longterm;

import dev.recallcheck.internal.check.MemoryChecks;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.model.Content;

final class RecordChecks implements MemoryChecks {
  @Override
  public String show(Content content) {
    return content instanceof StoredRecord stored
        ? Show.fields(stored.text(), stored.metadata())
        : "nothing";
  }
}
