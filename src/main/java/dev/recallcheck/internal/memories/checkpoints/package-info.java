/** The checkpoints of a graph: their operations, contract keys, model and small cases. */
@NullMarked
package dev.recallcheck.internal.memories.checkpoints;

import org.jspecify.annotations.NullMarked;
