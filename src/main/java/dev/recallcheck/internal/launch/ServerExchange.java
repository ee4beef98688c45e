package dev.recallcheck.internal.launch;

import dev.recallcheck.internal.gate.Exchange;
import dev.recallcheck.internal.gate.Meaning;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A request to one of several servers. Its name, its shape and its keys begin with the server's
 * name, so that whoever compares them never takes one server's for another's.
 */
record ServerExchange(@Override String server, Exchange exchange) implements Exchange {
  private static final String SEPARATOR = ": ";

  /** One of {@link #keys} as this server knows it; empty if it is another server's. */
  static Optional<String> keyOn(String server, String key) {
    String prefix = server + SEPARATOR;
    return key.startsWith(prefix) ? Optional.of(key.substring(prefix.length())) : Optional.empty();
  }

  private String labelled(String text) {
    return server + SEPARATOR + text;
  }

  @Override
  public String request() {
    return labelled(exchange.request());
  }

  @Override
  public String name() {
    return labelled(exchange.name());
  }

  @Override
  public String shape() {
    return labelled(exchange.shape());
  }

  @Override
  public List<String> keys() {
    return exchange.keys().stream().map(this::labelled).toList();
  }

  @Override
  public boolean commutesWith(Exchange other) {
    return other.toProvider()
        || (other instanceof ServerExchange theirs
            && (!server.equals(theirs.server) || exchange.commutesWith(theirs.exchange)));
  }

  @Override
  public boolean continues(Exchange earlier) {
    return earlier instanceof ServerExchange theirs
        && server.equals(theirs.server)
        && exchange.continues(theirs.exchange);
  }

  @Override
  public boolean isStatement() {
    return exchange.isStatement();
  }

  @Override
  public Optional<Meaning.Flaw> flaw() {
    return exchange.flaw();
  }

  @Override
  public boolean takesLocks() {
    return exchange.takesLocks();
  }

  @Override
  public boolean waitsForLock() {
    return exchange.waitsForLock();
  }

  @Override
  public Optional<String> patternFor(String location) {
    return exchange.patternFor(location);
  }

  @Override
  public @Nullable String reply() {
    return exchange.reply();
  }

  @Override
  public List<String> values() {
    return exchange.values();
  }

  @Override
  public Action action() {
    return exchange.action();
  }

  @Override
  public boolean reads() {
    return exchange.reads();
  }

  @Override
  public boolean writes() {
    return exchange.writes();
  }

  @Override
  public Meaning meaning() {
    return exchange.meaning();
  }

  @Override
  public Set<String> reach() {
    return exchange.reach();
  }

  @Override
  public Block blocks() {
    return exchange.blocks();
  }

  @Override
  public boolean refusable() {
    return exchange.refusable();
  }

  @Override
  public Ending ending() {
    return exchange.ending();
  }

  @Override
  public boolean toProvider() {
    return exchange.toProvider();
  }

  @Override
  public boolean delayable() {
    return exchange.delayable();
  }

  @Override
  public boolean declined() {
    return exchange.declined();
  }

  @Override
  public boolean failed() {
    return exchange.failed();
  }

  @Override
  public List<Long> numbers() {
    return exchange.numbers();
  }

  @Override
  public List<Long> times() {
    return exchange.times();
  }

  @Override
  public int replyHash() {
    return exchange.replyHash();
  }
}
