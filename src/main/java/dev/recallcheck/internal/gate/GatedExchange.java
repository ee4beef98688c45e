package dev.recallcheck.internal.gate;

import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An exchange as a wire makes it. The gate asks it for its refusal, and gives it its reply. */
public abstract class GatedExchange implements Exchange {
  /** The seconds of a time since 1970 that is given in seconds or in a finer unit. */
  private static final Pattern EPOCH = Pattern.compile("(?<!\\d)\\d{10}(?=(\\d{3}){0,3}(?!\\d))");

  private volatile byte @Nullable [] frame;

  /** How it is served if its fate is {@link Traffic.Fate#REFUSE}; null if it is never refused. */
  protected abstract @Nullable Handling refusal();

  /** Records the reply, in the form that the client gets. */
  public final void answer(byte[] reply) {
    frame = reply;
  }

  /** The bytes of the reply; null until it came. */
  protected final byte @Nullable [] frame() {
    return frame;
  }

  @Override
  public final boolean refusable() {
    return refusal() != null;
  }

  @Override
  public final List<Long> times() {
    String text = String.join(" ", values()) + " " + reply();
    return EPOCH.matcher(text).results().map(seconds -> Long.valueOf(seconds.group())).toList();
  }

  @Override
  public final String toString() {
    return request();
  }
}
