package dev.recallcheck.internal.launch;

import dev.recallcheck.internal.SetupException;

/** Refuses a system that lacks the shell and the signals by which processes are supervised. */
final class OperatingSystem {
  private OperatingSystem() {}

  static void requireUnix() {
    if (System.getProperty("os.name").startsWith("Windows")) {
      throw new SetupException(
          "RecallCheck cannot start a server or a layer's process on Windows. Run it under WSL 2:"
              + " `wsl --install` sets that up, and Java must then be installed inside it.");
    }
  }
}
