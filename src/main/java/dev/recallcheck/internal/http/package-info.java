/** The one HTTP client, which the servers and the built-in layers share. */
@NullMarked
package dev.recallcheck.internal.http;

import org.jspecify.annotations.NullMarked;
