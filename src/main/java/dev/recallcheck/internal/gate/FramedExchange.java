package dev.recallcheck.internal.gate;

import dev.recallcheck.spi.WireRequest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A request with its reply, as a user's wire has described them. */
final class FramedExchange extends GatedExchange {
  final WireRequest request;

  /** Stays as it is if the gate answers in the server's place. */
  volatile String content = "(refused)";

  FramedExchange(WireRequest request) {
    super(request.refusal().map(reply -> Handling.answer(() -> reply)).orElse(null));
    this.request = request;
  }

  @Override
  public String request() {
    return Excerpts.line((request.name() + " " + request.details()).strip());
  }

  @Override
  public @Nullable String reply() {
    return frame().map(this::content).map(Excerpts::line).orElse(null);
  }

  @Override
  protected String content(byte[] frame) {
    return content;
  }

  @Override
  public String name() {
    return request.name();
  }

  @Override
  public List<String> values() {
    return List.of(Excerpts.cut(request.details(), Excerpts.VALUES));
  }

  @Override
  public Action action() {
    return request.isRead() ? Action.READ : Action.UNKNOWN;
  }

  @Override
  public Ending ending() {
    return frame().isEmpty() ? Ending.PENDING : Ending.DONE;
  }
}
