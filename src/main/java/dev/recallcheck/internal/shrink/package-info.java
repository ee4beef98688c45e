/** Cuts a failing scenario down to a minimal one. */
@NullMarked
package dev.recallcheck.internal.shrink;

import org.jspecify.annotations.NullMarked;
