package dev.recallcheck.internal.check;

/** How many random histories a test tries. Mutation testing runs it for each mutant, on fewer. */
final class Samples {
  private Samples() {}

  static int of(int usual) {
    return usual / Integer.getInteger("recallcheck.test.thinning", 1);
  }
}
