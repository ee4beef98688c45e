package dev.recallcheck.internal.run;

import dev.recallcheck.adapter.Context;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.scenario.Profile;

/** One open instance of the layer under test, whatever it is written in. */
public interface Layer {

  /** The operations and features that it offers. */
  Profile profile();

  /** Makes the call. {@link IllegalArgumentException} is a rejection. */
  Answer call(Operation operation) throws Exception;

  void close() throws Exception;

  /** Opens instances. */
  @FunctionalInterface
  interface Opener {
    Layer open(Context context) throws Exception;
  }
}
