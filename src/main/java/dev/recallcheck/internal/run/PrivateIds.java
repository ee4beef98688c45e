package dev.recallcheck.internal.run;

import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.Rewrite;
import dev.recallcheck.internal.scenario.Profile;
import java.util.function.Predicate;

/**
 * Opens a layer so that every id it is given begins with the run's namespace, and so is nobody
 * else's. This is for a layer that has not shown that it keeps to its namespace by itself.
 *
 * @param withheld the operations that are never called
 */
record PrivateIds(Layer.Opener opener, boolean storeChoosesIds, Predicate<OperationType> withheld)
    implements Layer.Opener {

  @Override
  public Layer open(RunContext context) throws OpenFailed {
    return new Prefixed(opener.open(context), context.namespace());
  }

  @Override
  public void release() {
    opener.release();
  }

  private final class Prefixed implements Layer, Rewrite {
    private final Layer layer;
    private final String prefix;

    Prefixed(Layer layer, String prefix) {
      this.layer = layer;
      this.prefix = prefix;
    }

    @Override
    public String name(String name) {
      return prefix + name;
    }

    @Override
    public String id(String id) {
      return storeChoosesIds ? id : name(id);
    }

    @Override
    public Answer call(Operation operation, int client) throws Exception {
      return layer
          .call(operation.rewrite(this), client)
          .rewrite(Rewrite.IDS.by(id -> storeChoosesIds ? id : plain(id)))
          .rewrite(Rewrite.SESSIONS.by(this::plain));
    }

    @Override
    public boolean isRejection(Throwable thrown) {
      return layer.isRejection(thrown);
    }

    private String plain(String id) {
      return id.startsWith(prefix) ? id.substring(prefix.length()) : id;
    }

    @Override
    public Profile profile() {
      Profile declared = layer.profile();
      return new Profile(
          declared.operations().stream().filter(withheld.negate()).toList(), declared.features());
    }

    @Override
    public String contract() {
      return layer.contract();
    }

    @Override
    public Traits traits() {
      return layer.traits();
    }

    @Override
    public boolean computing() {
      return layer.computing();
    }

    @Override
    public String log() {
      return layer.log();
    }

    @Override
    public void close(boolean abrupt) {
      layer.close(abrupt);
    }
  }
}
