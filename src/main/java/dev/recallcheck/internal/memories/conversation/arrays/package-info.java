/**
 * The fast ways to the verdict on one conversation under the strictest contract. {@code CallArrays}
 * holds the calls as numbers, {@code OrderInference} works their order out from the reads, and
 * {@code ArraySearch} searches for one where that cannot be done.
 */
@NullMarked
package dev.recallcheck.internal.memories.conversation.arrays;

import org.jspecify.annotations.NullMarked;
