/** No server, for a layer that reaches its store by itself. */
@NullMarked
package dev.recallcheck.internal.servers.none;

import org.jspecify.annotations.NullMarked;
