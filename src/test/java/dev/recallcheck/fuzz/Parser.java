package dev.recallcheck.fuzz;

import java.util.List;
import java.util.Random;

/**
 * A parser under test. Its inputs are bytes, held as strings with a character for each.
 *
 * @param seeds inputs that it accepts
 * @param words pieces of its syntax, to be put into them
 */
public record Parser(String name, List<String> seeds, List<String> words, Oracle oracle) {

  /** Throws if the parser breaks a rule, as by an exception that it does not declare. */
  public interface Oracle {
    /** False if the input was refused in the declared way. */
    boolean accepts(String input, Random random) throws Exception;
  }

  @Override
  public String toString() {
    return name;
  }
}
