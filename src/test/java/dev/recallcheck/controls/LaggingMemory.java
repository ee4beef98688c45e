package dev.recallcheck.controls;

import dev.recallcheck.adapter.ChatModel;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.Embedder;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.internal.specimens.LateIndex;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Set;

/**
 * Long-term memory whose search finds a new record 30 ms late in real time. It is correct under a
 * contract that makes search eventual within any longer deadline.
 */
public final class LaggingMemory extends LateIndex {

  public LaggingMemory(Context context) {
    super(
        new RealTime(
            context.host(),
            context.port(),
            context.url(),
            context.namespace(),
            context.embedder(),
            context.embedderUrl(),
            context.dir(),
            context.chat()),
        Duration.ofMillis(30));
  }

  @Override
  public Set<Feature> features() {
    Set<Feature> features = EnumSet.copyOf(super.features());
    features.remove(Feature.CLOCK);
    return features;
  }

  private record RealTime(
      String host,
      int port,
      URI url,
      String namespace,
      Embedder embedder,
      URI embedderUrl,
      Path dir,
      ChatModel chat)
      implements Context {
    @Override
    public <T extends AutoCloseable> T closing(T resource) {
      throw new UnsupportedOperationException();
    }

    @Override
    public Clock clock() {
      return Clock.systemUTC();
    }

    @Override
    public Context server(String name) {
      throw new UnsupportedOperationException("the layer has one server");
    }
  }
}
