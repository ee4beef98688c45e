package dev.recallcheck.internal.provider;

import dev.recallcheck.internal.gate.Traffic;
import java.net.URI;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The embedder and the chat model of one check, and whether its layer has used them. */
public final class Provider implements AutoCloseable {
  private static final Pattern INSTANCE = Pattern.compile("^/i(\\d{1,18})/");

  private final Map<Long, ProviderAccess> open = new ConcurrentHashMap<>();
  private final AtomicLong numbers = new AtomicLong();
  private @Nullable ProviderEndpoint endpoint;
  volatile boolean embedded;
  volatile boolean chatted;

  /**
   * Gives one instance of the layer its way to both.
   *
   * @param traffic null if the run has no use for the gate
   * @param strict whether the embedder refuses what OpenAI's does
   */
  public ProviderAccess open(@Nullable Traffic traffic, boolean strict) {
    ProviderAccess access = new ProviderAccess(this, numbers.incrementAndGet(), traffic, strict);
    open.put(access.number(), access);
    return access;
  }

  void forget(ProviderAccess access) {
    open.remove(access.number());
  }

  /** A layer may keep a client beyond the instance that made it. That one then passes no gate. */
  ProviderAccess at(String path) {
    return INSTANCE
        .matcher(path)
        .results()
        .findFirst()
        .map(number -> open.get(Long.valueOf(number.group(1))))
        .orElseGet(() -> new ProviderAccess(this, 0, null, false));
  }

  /** All instances share one port, which opens when it is first asked for. */
  synchronized URI url(ProviderAccess access, ReplyShape shape) {
    if (endpoint == null) {
      endpoint = new ProviderEndpoint(this);
    }
    return URI.create(
        "http://127.0.0.1:" + endpoint.port() + "/i" + access.number() + shape.path() + "/v1");
  }

  public boolean embedded() {
    return embedded;
  }

  public boolean chatted() {
    return chatted;
  }

  /** Throws if a request was too much for it. The layer then saw an error that was not its own. */
  public synchronized void requireSound() {
    if (endpoint != null) {
      endpoint.requireSound();
    }
  }

  @Override
  public synchronized void close() {
    if (endpoint != null) {
      endpoint.close();
    }
  }
}
