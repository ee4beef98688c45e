package dev.recallcheck.internal.run;

import dev.recallcheck.adapter.Embedder;
import dev.recallcheck.internal.Reasons;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.embeddings.EmbeddingsEndpoint;
import dev.recallcheck.internal.launch.TemporaryFolder;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** What a layer may ask for besides its server. Each is made when it is first asked for. */
public final class LayerResources implements AutoCloseable {
  private @Nullable EmbeddingsEndpoint endpoint;
  private @Nullable TemporaryFolder temporary;
  private volatile boolean embedded;

  /** Whether any instance of the layer has had a text embedded, by a call or over HTTP. */
  public synchronized boolean embedded() {
    return embedded || (endpoint != null && endpoint.uses() > 0);
  }

  /** The same embedder, whose use counts toward {@link #embedded}. */
  Embedder watched(Embedder embedder) {
    return new Embedder() {
      @Override
      public String model() {
        return embedder.model();
      }

      @Override
      public int dimensions() {
        return embedder.dimensions();
      }

      @Override
      public float[] embed(String text) {
        embedded = true;
        return embedder.embed(text);
      }

      @Override
      public Embedder forModel(String model) {
        return watched(embedder.forModel(model));
      }
    };
  }

  synchronized URI embedderUrl() {
    if (endpoint == null) {
      endpoint = new EmbeddingsEndpoint();
    }
    return endpoint.url();
  }

  synchronized void requireMemory() {
    if (endpoint != null) {
      endpoint.requireMemory();
    }
  }

  synchronized Path dir(String namespace) {
    try {
      if (temporary == null) {
        temporary = TemporaryFolder.create();
      }
      return Files.createDirectories(temporary.path().resolve(namespace));
    } catch (IOException e) {
      throw new SetupException("cannot make a scratch folder for the layer: " + Reasons.of(e), e);
    }
  }

  synchronized void removeDir(String namespace) {
    try {
      if (temporary != null) {
        TemporaryFolder.delete(temporary.path().resolve(namespace));
      }
    } catch (IOException ignored) {
      // A layer may still be writing there. It goes with the rest when the check ends.
    }
  }

  @Override
  public synchronized void close() {
    if (endpoint != null) {
      endpoint.close();
    }
    if (temporary != null) {
      temporary.close();
    }
  }
}
