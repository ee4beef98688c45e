/** Redis's protocol at the gate: its codec, a shifted clock, and the fence around a database. */
@NullMarked
package dev.recallcheck.internal.wires.resp;

import org.jspecify.annotations.NullMarked;
