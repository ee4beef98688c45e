package dev.recallcheck.internal;

import org.jspecify.annotations.Nullable;

/** Bad usage, bad input or a broken environment: never a verdict. Its message names the cause. */
public final class SetupException extends IllegalStateException {
  private static final long serialVersionUID = 1L;

  public SetupException(String message) {
    super(message);
  }

  public SetupException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
