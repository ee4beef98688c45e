package dev.recallcheck.internal.provider;

import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.gate.Excerpts;
import dev.recallcheck.internal.gate.Exchange;
import dev.recallcheck.internal.gate.Meaning;
import dev.recallcheck.internal.gate.Traffic;
import dev.recallcheck.internal.gate.Traffic.Fate;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A request to the embedder or the chat model. It changes nothing, and names no key. */
final class ProviderExchange implements Exchange {
  /** How long a slow answer takes: more than a test's usual timeout, and far less than a hang. */
  static final Duration SLOW = Duration.ofSeconds(2);

  private final String name;
  private final List<String> texts;
  private final String answer;
  private final boolean delayable;
  private volatile Ending ending = Ending.PENDING;

  private ProviderExchange(String name, List<String> texts, String answer, boolean delayable) {
    this.name = name;
    this.texts = texts;
    this.answer = answer;
    this.delayable = delayable;
  }

  static ProviderExchange embedding(List<String> texts, boolean delayable) {
    return new ProviderExchange("embedder", texts, Show.count(texts.size(), "vector"), delayable);
  }

  static ProviderExchange chat(List<String> tokens, String reply, boolean delayable) {
    return new ProviderExchange("chat model", tokens, reply, delayable);
  }

  /** Waits for its turn in the run, and says what is to become of it. */
  Fate pass(Traffic traffic) throws InterruptedException {
    Fate fate;
    try {
      fate = traffic.admit(this);
      if (fate != Fate.DROP_REQUEST && fate != Fate.CLOSE_REQUEST) {
        ending = fate == Fate.REFUSE ? Ending.FAILED : Ending.DONE;
        traffic.replied(this);
      }
    } finally {
      traffic.ended(this);
    }
    if (fate != Fate.DELAY) {
      return fate;
    }
    // The move has ended, so that a client which gives up can go on at once.
    Thread.sleep(SLOW.toMillis());
    return Fate.FORWARD;
  }

  @Override
  public String request() {
    return Excerpts.line(name + ": " + Show.items(values(), text -> text));
  }

  @Override
  public @Nullable String reply() {
    return ending == Ending.DONE ? Excerpts.line(answer) : null;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public List<String> values() {
    int each = Math.max(Excerpts.LINE, Excerpts.VALUES / Math.max(1, texts.size()));
    return texts.stream()
        .limit(Excerpts.VALUES / each)
        .map(text -> Excerpts.cut(text, each))
        .toList();
  }

  @Override
  public Action action() {
    return Action.READ;
  }

  @Override
  public Meaning meaning() {
    return new Meaning(
        "request to the " + name, new Meaning.Location(Meaning.Location.Type.PATH, name), true);
  }

  @Override
  public boolean toProvider() {
    return true;
  }

  @Override
  public boolean refusable() {
    return true;
  }

  @Override
  public boolean delayable() {
    return delayable;
  }

  @Override
  public Ending ending() {
    return ending;
  }

  @Override
  public int replyHash() {
    return ending == Ending.DONE ? answer.hashCode() : 0;
  }

  @Override
  public String toString() {
    return request();
  }
}
