package dev.recallcheck.internal.gate;

import java.io.IOException;

/** Bytes that break the protocol. The message names what was sent, to follow "the layer sent". */
final class FramingException extends IOException {
  private static final long serialVersionUID = 1L;

  FramingException(String what) {
    super(what);
  }
}
