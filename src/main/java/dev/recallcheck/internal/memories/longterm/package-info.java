/** Long-term memory: records with ids, which a user puts, shares and searches. */
@NullMarked
package dev.recallcheck.internal.memories.longterm;

import org.jspecify.annotations.NullMarked;
