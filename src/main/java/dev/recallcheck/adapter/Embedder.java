package dev.recallcheck.adapter;

/** Turns text into a vector of length 1. One model always gives one text the same vector. */
public interface Embedder {

  /** The name of this model. Vectors of different models cannot be compared. */
  String model();

  /** The length of each array that {@link #embed} returns. */
  int dimensions();

  /**
   * The vector of a record's text, or of a query.
   *
   * @throws java.io.UncheckedIOException if a fault hits the call
   */
  float[] embed(String text);

  /** The embedder for another model, such as the one that wrote a collection's vectors. */
  Embedder forModel(String model);
}
