/** Runs a layer as a child process, and speaks JSON Lines with it. */
@NullMarked
package dev.recallcheck.internal.bridge;

import org.jspecify.annotations.NullMarked;
