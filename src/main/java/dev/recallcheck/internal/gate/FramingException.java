package dev.recallcheck.internal.gate;

import java.io.IOException;

/** Bytes that break the protocol. The message names what was sent, to follow "the layer sent". */
public final class FramingException extends IOException {
  private static final long serialVersionUID = 1L;

  final boolean pastLimit;

  public FramingException(String what) {
    this(what, false);
  }

  private FramingException(String what, boolean pastLimit) {
    super(what);
    this.pastLimit = pastLimit;
  }

  /** For bytes that the protocol allows, and the gate cannot take. */
  public static FramingException pastLimit(String what) {
    return new FramingException(what, true);
  }
}
