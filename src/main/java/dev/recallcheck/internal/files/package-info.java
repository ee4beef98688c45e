/** Contracts, scenarios and histories, to and from their files. */
@NullMarked
package dev.recallcheck.internal.files;

import org.jspecify.annotations.NullMarked;
