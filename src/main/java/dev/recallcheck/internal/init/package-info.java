/** Writes a first adapter, contract and test into a user's project. */
@NullMarked
package dev.recallcheck.internal.init;

import org.jspecify.annotations.NullMarked;
