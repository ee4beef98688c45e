package dev.recallcheck.internal.run;

/** Why an instance of the layer could not be opened. */
public final class OpenFailed extends Exception {
  private static final long serialVersionUID = 1L;

  /** As {@link Layer#log} gives it. */
  final String log;

  public OpenFailed(String message, String log, Throwable cause) {
    super(message, cause);
    this.log = log;
  }
}
