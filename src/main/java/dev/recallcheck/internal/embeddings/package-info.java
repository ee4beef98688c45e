/** Serves the deterministic embedder over HTTP, so that frameworks run unpatched and offline. */
@NullMarked
package dev.recallcheck.internal.embeddings;

import org.jspecify.annotations.NullMarked;
