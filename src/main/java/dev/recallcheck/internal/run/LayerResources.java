package dev.recallcheck.internal.run;

import dev.recallcheck.internal.Reasons;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.launch.TemporaryFolder;
import dev.recallcheck.internal.provider.Provider;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** What a layer may ask for besides its server. Each is made when it is first asked for. */
public final class LayerResources implements AutoCloseable {
  private final Provider provider = new Provider();
  private @Nullable TemporaryFolder temporary;

  public Provider provider() {
    return provider;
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
    provider.close();
    if (temporary != null) {
      temporary.close();
    }
  }
}
