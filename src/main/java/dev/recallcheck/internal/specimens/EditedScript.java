package dev.recallcheck.internal.specimens;

import dev.recallcheck.adapter.Context;
import java.util.List;

/** A connection that changes one piece of the layer's write script before sending it. */
class EditedScript extends RedisLayer.Connection {
  private final String right;
  private final String wrong;

  EditedScript(Context context, String right, String wrong) {
    super(context);
    this.right = right;
    this.wrong = wrong;
  }

  static RedisLayer layer(Context context, String right, String wrong) {
    return new RedisLayer(context, () -> new EditedScript(context, right, wrong));
  }

  @Override
  public Object eval(String script, List<String> keys, List<String> arguments) {
    if (!script.contains(right)) {
      throw new IllegalStateException("the write script no longer contains " + right);
    }
    return super.eval(script.replace(right, wrong), keys, arguments);
  }
}
