/** Stands in for a provider of models: an embedder and a chat model, both behind the gate. */
@NullMarked
package dev.recallcheck.internal.provider;

import org.jspecify.annotations.NullMarked;
