package dev.recallcheck.frameworks;

import dev.recallcheck.adapter.Embedder;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.springframework.ai.document.Document;
import org.springframework.ai.embedding.Embedding;
import org.springframework.ai.embedding.EmbeddingModel;
import org.springframework.ai.embedding.EmbeddingRequest;
import org.springframework.ai.embedding.EmbeddingResponse;

/** RecallCheck's embedder behind Spring AI's interface. */
record SpringEmbeddings(Embedder embedder) implements EmbeddingModel {
  /** Declared so, a caller's class can be loaded without the framework. */
  static EmbeddingModel of(Embedder embedder) {
    return new SpringEmbeddings(embedder);
  }

  @Override
  public EmbeddingResponse call(EmbeddingRequest request) {
    List<String> texts = request.getInstructions();
    return new EmbeddingResponse(
        IntStream.range(0, texts.size())
            .mapToObj(at -> new Embedding(embedder.embed(texts.get(at)), at))
            .toList());
  }

  @Override
  public float[] embed(Document document) {
    return embedder.embed(Objects.requireNonNullElse(document.getText(), ""));
  }

  @Override
  public int dimensions() {
    return embedder.dimensions();
  }
}
