package dev.recallcheck.internal.gate;

import org.jspecify.annotations.Nullable;

/**
 * What a request means for the layer's data, as far as a likely cause of a failure needs to know.
 *
 * @param verb what a sentence for people calls the request
 * @param mayFilter whether it may pick only a part of its location, which users may then share
 * @param expiryRemovedBy what people call the part of it that takes an expiry off, if one does
 */
public record Meaning(
    String verb,
    @Nullable Location location,
    boolean mayFilter,
    boolean maySetExpiry,
    @Nullable String expiryRemovedBy,
    Remedies remedies) {

  /** The part of the store that a request is addressed to. */
  public record Location(Type type, String name) {
    public enum Type {
      KEY,
      COLLECTION,
      TABLE,
      PATH
    }
  }

  /**
   * Something about a request or its reply that may explain a failure.
   *
   * @param seen a clause, in which "it" is the call
   */
  public record Flaw(String seen, String remedy) {}

  /** How the usual mistakes are mended on one sort of server, each as a sentence for people. */
  public record Remedies(
      String splitWrite, String staleWrite, String noExpiry, String widePattern) {}

  private static final Remedies GENERAL =
      new Remedies(
          "Send the whole change in one request.",
          "Make the write independent of the read, or hold a lock that all clients share from the read to the write.",
          "Set the expiry together with each write.",
          "Name the data exactly, or escape each id in the pattern.");

  /** Of a request to a server whose expiries and remedies are not known. */
  public Meaning(String verb, @Nullable Location location, boolean mayFilter) {
    this(verb, location, mayFilter, true, null, GENERAL);
  }
}
