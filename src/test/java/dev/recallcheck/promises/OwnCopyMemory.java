package dev.recallcheck.promises;

import dev.recallcheck.ListMemory;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.Feature;
import java.util.Set;
import java.util.UUID;

/** Each instance keeps its conversations under keys that no other knows. */
final class OwnCopyMemory extends ListMemory {
  private final String own = UUID.randomUUID().toString();

  OwnCopyMemory(Context context) {
    super(context);
  }

  @Override
  protected String key(String user, String session) {
    return own + ":" + super.key(user, session);
  }

  @Override
  public Set<Feature> features() {
    return Set.of(Feature.CLOCK);
  }
}
