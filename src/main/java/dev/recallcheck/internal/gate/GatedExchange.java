package dev.recallcheck.internal.gate;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An exchange as a wire makes it. The gate takes its refusal from it, and gives it its reply. */
public abstract class GatedExchange implements Exchange {
  /** The seconds of a time since 1970 that is given in seconds or in a finer unit. */
  private static final Pattern EPOCH = Pattern.compile("(?<!\\d)\\d{10}(?=(\\d{3}){0,3}(?!\\d))");

  /** How it is served if its fate is {@link Traffic.Fate#REFUSE}; null if it is never refused. */
  final @Nullable Handling refusal;

  private volatile byte @Nullable [] frame;

  protected GatedExchange(@Nullable Handling refusal) {
    this.refusal = refusal;
  }

  /** Records the reply, in the form that the client gets. */
  public final void answer(byte[] reply) {
    frame = reply;
  }

  /** The bytes of the reply, once it has come. */
  protected final Optional<byte[]> frame() {
    return Optional.ofNullable(frame);
  }

  /** The values in a reply as one text, without the protocol's framing. */
  protected abstract String content(byte[] frame);

  @Override
  public final boolean refusable() {
    return refusal != null;
  }

  @Override
  public final List<Long> times() {
    String replied = Excerpts.cut(frame().map(this::content).orElse(""), Excerpts.LINE);
    String text = String.join(" ", values()) + " " + replied;
    return EPOCH.matcher(text).results().map(seconds -> Long.valueOf(seconds.group())).toList();
  }

  @Override
  public int replyHash() {
    return frame().map(this::content).map(String::hashCode).orElse(0);
  }

  @Override
  public final String toString() {
    return request();
  }
}
