/** Decides whether a history is legal under a contract, and names what went wrong. No I/O. */
@NullMarked
package dev.recallcheck.internal.check;

import org.jspecify.annotations.NullMarked;
