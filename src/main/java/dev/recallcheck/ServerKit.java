package dev.recallcheck;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.launch.ServerTrial;
import dev.recallcheck.spi.ServerAction;
import java.net.URI;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Checks a server of your own and its wire, before any layer is judged on them.
 *
 * <pre>{@code
 * ServerKit.assertWorks(valkey, url -> new Jedis(url).set("a", "1"), url -> new Jedis(url).get("a"));
 * }</pre>
 */
public final class ServerKit {
  private ServerKit() {}

  /** Reads through a client of your own, and gives a value that {@code equals} can compare. */
  @FunctionalInterface
  public interface Read {
    @Nullable Object from(URI url) throws Exception;
  }

  /**
   * Throws an {@link AssertionError} that says what is wrong, unless the server starts, keeps its
   * data through a restart and a kill, is empty once it is cleaned, and works through the gate
   * however the bytes are split.
   *
   * @param write stores something, the same each time
   * @param read shows whether that is there
   */
  public static void assertWorks(Server server, ServerAction write, Read read) {
    try {
      new ServerTrial(server.spec.applicable(), write, url -> Optional.ofNullable(read.from(url)))
          .run();
    } catch (SetupException wrong) {
      throw new AssertionError(
          "The server " + server.spec + " does not work: " + wrong.getMessage(), wrong);
    }
  }
}
