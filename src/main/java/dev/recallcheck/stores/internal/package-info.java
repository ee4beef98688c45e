/** Connections and encodings beneath the built-in layers. No compatibility is promised. */
@NullMarked
package dev.recallcheck.stores.internal;

import org.jspecify.annotations.NullMarked;
