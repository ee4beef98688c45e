/** Draws scenarios from a seed. The only package that uses jqwik. */
@NullMarked
package dev.recallcheck.internal.generate;

import org.jspecify.annotations.NullMarked;
