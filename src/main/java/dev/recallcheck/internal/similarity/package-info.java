/** Tells whether two failures show one bug: exactly for known cases, and by a guess to group. */
@NullMarked
package dev.recallcheck.internal.similarity;

import org.jspecify.annotations.NullMarked;
