package dev.recallcheck.internal.gate;

/** How the usual mistakes are mended on one sort of server, each as a sentence for people. */
public record Remedies(String splitWrite, String staleWrite, String noExpiry, String widePattern) {
  static final Remedies GENERAL =
      new Remedies(
          "Send the whole change in one request.",
          "Make the write independent of the read, or hold a lock that all clients share from the read to the write.",
          "Set the expiry together with each write.",
          "Name the data exactly, or escape each id in the pattern.");
}
