/** Finds, installs, starts, restarts and cleans the real servers. */
@NullMarked
package dev.recallcheck.internal.server;

import org.jspecify.annotations.NullMarked;
