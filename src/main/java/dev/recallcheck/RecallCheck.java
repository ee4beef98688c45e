package dev.recallcheck;

import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.adapter.CheckpointMemory;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.LongTermMemory;
import dev.recallcheck.internal.bridge.Bridge;
import dev.recallcheck.internal.bridge.ChildCommand;
import dev.recallcheck.internal.run.JavaLayer;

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
    return new Check<>(() -> JavaLayer.opener(layer), Server.redis());
  }

  /** Checks long-term memory, on Chroma unless {@link Check#on} says otherwise. */
  public static Check<LongTermMemory> longTerm(Adapter.Factory<? extends LongTermMemory> layer) {
    return new Check<>(() -> JavaLayer.opener(layer), Server.chroma());
  }

  /** Checks the checkpoints of a graph, on Redis unless {@link Check#on} says otherwise. */
  public static Check<CheckpointMemory> checkpoints(
      Adapter.Factory<? extends CheckpointMemory> layer) {
    return new Check<>(() -> JavaLayer.opener(layer), Server.redis());
  }

  /**
   * Checks a layer in any language, on Redis unless {@link Check#on} says otherwise.
   *
   * @param command starts a program that speaks the bridge protocol. It is split into words as a
   *     POSIX shell would, and nothing in it is expanded
   */
  public static Check<Adapter> exec(String command) {
    ChildCommand child = ChildCommand.parse(command);
    return new Check<>(() -> new Bridge(child), Server.redis());
  }
}
