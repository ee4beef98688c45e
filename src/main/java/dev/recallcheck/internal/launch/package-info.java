/** Finds, installs, starts, restarts and cleans the real servers. */
@NullMarked
package dev.recallcheck.internal.launch;

import org.jspecify.annotations.NullMarked;
