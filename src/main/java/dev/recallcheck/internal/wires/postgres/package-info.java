/** PostgreSQL's protocol, and as much of its SQL as it takes to tell what a statement is. */
@NullMarked
package dev.recallcheck.internal.wires.postgres;

import org.jspecify.annotations.NullMarked;
