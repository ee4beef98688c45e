package dev.recallcheck.adapter;

/**
 * A test of one top-level metadata value. Numbers compare by value, and only numbers are ordered. A
 * record that lacks the key, or has another type of value under it, does not match; under {@link
 * Comparison#NE} stores differ, and either answer is accepted.
 *
 * @param value a string, long, double or boolean
 */
public record Condition(String key, Comparison comparison, Object value) {

  /** How the stored value must relate to the condition's. */
  public enum Comparison {
    EQ,
    NE,
    LT,
    LTE,
    GT,
    GTE
  }
}
