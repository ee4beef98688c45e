package dev.recallcheck.internal.specimens;

import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.Embedder;
import dev.recallcheck.stores.ChromaLongTermMemory;

/** The correct Chroma layer, opened from a context. Specimens override a part of it. */
class ChromaLayer extends ChromaLongTermMemory {
  ChromaLayer(Context context) {
    this(context, context.embedder());
  }

  ChromaLayer(Context context, Embedder embedder) {
    super(context.host(), context.port(), context.namespace(), embedder);
  }
}
