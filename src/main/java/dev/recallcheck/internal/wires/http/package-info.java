/** HTTP/1.1 at the gate. A server with an API of its own extends {@code HttpWire}. */
@NullMarked
package dev.recallcheck.internal.wires.http;

import org.jspecify.annotations.NullMarked;
