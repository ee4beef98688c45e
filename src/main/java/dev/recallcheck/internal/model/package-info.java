/** Operations, contracts and the reference model. Pure: no I/O, and no knowledge of any store. */
@NullMarked
package dev.recallcheck.internal.model;

import org.jspecify.annotations.NullMarked;
