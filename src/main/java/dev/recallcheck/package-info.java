/** The entry point for tests: start at {@link dev.recallcheck.RecallCheck}. */
@NullMarked
package dev.recallcheck;

import org.jspecify.annotations.NullMarked;
