/**
 * Correct memory layers for Redis, PostgreSQL and Chroma: examples to copy, and the checker's
 * controls.
 */
@NullMarked
package dev.recallcheck.stores;

import org.jspecify.annotations.NullMarked;
