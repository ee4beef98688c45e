package dev.recallcheck.internal.wires.postgres;

import dev.recallcheck.internal.gate.ClockShift;
import dev.recallcheck.internal.gate.Codec;
import dev.recallcheck.internal.gate.GatedWire;
import dev.recallcheck.internal.gate.Problems;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * PostgreSQL's protocol, in version 3.
 *
 * @param backends the server's processes, of which each connection has one
 * @param borrower null for a server of our own
 */
public record PostgresWire(Backends backends, @Nullable Borrower borrower) implements GatedWire {
  /** What only another session can tell or do about a backend. Neither method throws. */
  public interface Backends {
    boolean waitsForLock(int backend);

    /** Ends it if it has not ended, and returns when it holds no lock. */
    void end(int backend);
  }

  /** Whoever has borrowed a user's database, and so knows what in it is the check's own. */
  public interface Borrower {
    Login login();

    /**
     * A statement is about to run that may create something under one of these names. Throws if the
     * check must stop.
     */
    void claim(Set<String> names);

    /** Notes that the layer was denied what a server of its own would have done. */
    void denied(String problem);
  }

  @Override
  public String scheme() {
    return "postgresql";
  }

  @Override
  public Codec codec(int port, ClockShift shift, Problems problems) {
    return new PostgresCodec(this, shift, problems);
  }
}
