package dev.recallcheck.internal.wires.postgres;

import java.io.IOException;

/** The server understood us and said no. */
public final class PostgresError extends IOException {
  private static final long serialVersionUID = 1L;

  /** The SQLSTATE; empty if the server gave none. */
  public final String code;

  PostgresError(String code, String message) {
    super(message);
    this.code = code;
  }

  PostgresError(PostgresMessage error) {
    this(error.code(), error.errorText());
  }
}
