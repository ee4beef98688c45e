package dev.recallcheck.spi;

import java.util.List;
import java.util.Map;

/**
 * How a server is run as a local process. It starts in an empty working folder, and must keep its
 * data there and stay in the foreground. After a restart it gets the same folder, and another port.
 *
 * <pre>{@code
 * Program valkey = (host, port) ->
 *     List.of("valkey-server", "--bind", host, "--port", "" + port, "--appendonly", "yes");
 * }</pre>
 */
@FunctionalInterface
public interface Program {
  /**
   * The command that serves at this address. Its first word is found on the PATH, or is a path from
   * the test's own working folder. No shell reads it.
   */
  List<String> command(String host, int port);

  /** The files to write into its working folder before each start, as texts by their names. */
  default Map<String, String> files(String host, int port) {
    return Map.of();
  }

  /** The signal that stops it in good order, without waiting for its clients. */
  default String stopSignal() {
    return "TERM";
  }
}
