/** PostgreSQL: one that we start, or one database of the user's. */
@NullMarked
package dev.recallcheck.internal.servers.postgres;

import org.jspecify.annotations.NullMarked;
