package dev.recallcheck.internal.provider;

import dev.recallcheck.adapter.ChatModel;
import dev.recallcheck.adapter.Embedder;
import dev.recallcheck.internal.gate.Traffic;
import dev.recallcheck.internal.gate.Traffic.Fate;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One instance's way to the embedder and the chat model, by a call or over HTTP. */
public record ProviderAccess(
    Provider provider, long number, @Nullable Traffic traffic, boolean strict) {

  public Embedder embedder(Embedder vectors) {
    return new GatedEmbedder(this, vectors);
  }

  public URI embedderUrl() {
    return provider.url(this, ReplyShape.USUAL);
  }

  public ChatModel chat() {
    return new GatedChat(this, ReplyShape.USUAL);
  }

  public void close() {
    provider.forget(this);
  }

  Fate pass(ProviderExchange exchange) throws InterruptedException {
    return traffic == null ? Fate.FORWARD : exchange.pass(traffic);
  }

  /** In the layer's own process, each fault is an exception. */
  private void requirePassed(ProviderExchange exchange) {
    try {
      if (pass(exchange) == Fate.FORWARD) {
        return;
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    throw new UncheckedIOException(new IOException("the " + exchange.name() + " is unavailable"));
  }

  private record GatedEmbedder(ProviderAccess access, Embedder vectors) implements Embedder {
    @Override
    public String model() {
      return vectors.model();
    }

    @Override
    public int dimensions() {
      return vectors.dimensions();
    }

    @Override
    public float[] embed(String text) {
      access.provider.embedded = true;
      Optional<String> refusal =
          access.strict ? Embeddings.refusal(List.of(text)) : Optional.empty();
      if (refusal.isPresent()) {
        throw new IllegalArgumentException("the embedder refuses: " + refusal.get());
      }
      access.requirePassed(ProviderExchange.embedding(List.of(text), false));
      return vectors.embed(text);
    }

    @Override
    public Embedder forModel(String model) {
      return access.embedder(vectors.forModel(model));
    }
  }

  private record GatedChat(ProviderAccess access, ReplyShape shape) implements ChatModel {
    @Override
    public String model() {
      return ChatCompletions.MODEL;
    }

    @Override
    public URI url() {
      return access.provider.url(access, shape);
    }

    @Override
    public String reply(String prompt) {
      access.provider.chatted = true;
      List<String> tokens = shape.tokens(prompt);
      String reply = shape.reply(tokens, false);
      access.requirePassed(ProviderExchange.chat(tokens, reply, false));
      return reply;
    }

    @Override
    public ChatModel replying(String whole, String item) {
      return new GatedChat(access, shape.with("whole", whole).with("item", item));
    }

    @Override
    public ChatModel readingFrom(String marker) {
      return new GatedChat(access, shape.with("from", marker));
    }
  }
}
