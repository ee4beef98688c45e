/**
 * Seeded fuzzing of the parsers that we wrote. {@code mvn test} runs it briefly, and {@code
 * bench/run Fuzz} at length.
 */
package dev.recallcheck.fuzz;
