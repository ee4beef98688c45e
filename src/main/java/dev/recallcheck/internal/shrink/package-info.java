/** Cuts a failing scenario down to a minimal one, by passes that follow one order of "simpler". */
@NullMarked
package dev.recallcheck.internal.shrink;

import org.jspecify.annotations.NullMarked;
