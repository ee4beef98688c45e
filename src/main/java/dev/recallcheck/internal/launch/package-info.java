/**
 * Provides the real servers. {@link dev.recallcheck.internal.launch.ServerType} is what each folder
 * under {@code servers} implements. The rest is what they share: installs, processes, containers,
 * and the borrowing of a database on a user's server.
 */
@NullMarked
package dev.recallcheck.internal.launch;

import org.jspecify.annotations.NullMarked;
