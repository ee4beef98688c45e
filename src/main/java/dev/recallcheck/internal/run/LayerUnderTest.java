package dev.recallcheck.internal.run;

/**
 * The thing under test.
 *
 * @param oldVersion what a scenario with a layer upgrade starts on
 */
public record LayerUnderTest(Layer.Opener layer, Layer.Opener oldVersion, Topology topology) {
  /** How clients map to instances of the layer. */
  public enum Topology {
    /** An instance for each client, like the replicas of a service. */
    REPLICAS,
    /** One instance for all, like the threads of one process. */
    SHARED
  }

  LayerUnderTest sharedIf(boolean shared) {
    return shared ? new LayerUnderTest(layer, oldVersion, Topology.SHARED) : this;
  }

  /** Ends its processes. */
  public void release() {
    layer.release();
    oldVersion.release();
  }
}
