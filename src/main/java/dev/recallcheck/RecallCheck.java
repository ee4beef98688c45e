package dev.recallcheck;

import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.LongTermMemory;
import dev.recallcheck.internal.model.Memory;

/**
 * Starts a check of a memory layer.
 *
 * <pre>{@code
 * @Test
 * void memoryHolds() {
 *   RecallCheck.conversation(context -> new MyAdapter(context.host(), context.port()))
 *       .on(Server.redis())
 *       .contract("models/my-chat.yaml")
 *       .assertHolds();
 * }
 * }</pre>
 *
 * <p>The test passes if the layer keeps its contract. If its append is a GET and then a SET, it
 * fails with {@code lost-write: "m1" was acknowledged, and is missing}, and the three steps that
 * show it.
 */
public final class RecallCheck {
  private RecallCheck() {}

  /** Checks conversation memory, on Redis unless {@link Check#on} says otherwise. */
  public static Check<ConversationMemory> conversation(
      Adapter.Factory<? extends ConversationMemory> layer) {
    return new Check<>(Memory.CONVERSATION, layer, Server.redis());
  }

  /** Checks long-term memory, on Chroma unless {@link Check#on} says otherwise. */
  public static Check<LongTermMemory> longTerm(Adapter.Factory<? extends LongTermMemory> layer) {
    return new Check<>(Memory.LONG_TERM, layer, Server.chroma());
  }
}
