/** Draws scenarios from a seed. The only internal package that uses jqwik. */
@NullMarked
package dev.recallcheck.internal.generate;

import org.jspecify.annotations.NullMarked;
