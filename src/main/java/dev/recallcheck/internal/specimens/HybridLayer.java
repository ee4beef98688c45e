package dev.recallcheck.internal.specimens;

import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.Query;
import java.util.List;
import java.util.stream.Stream;

/** Adds to each vector's score a point for each word that its record shares with the query. */
class HybridLayer extends RecordsLayer {
  HybridLayer(Context context) {
    super(context);
  }

  @Override
  final double score(Query query, List<Float> wanted, Row row) {
    List<String> words = List.of(row.record().text().split(" ", -1));
    return super.score(query, wanted, row)
        + (double) Stream.of(query.text().split(" ", -1)).filter(words::contains).count();
  }
}
