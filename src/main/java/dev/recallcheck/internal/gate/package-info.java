/** The loopback proxy between a layer and its server, which can park, drop or refuse a request. */
@NullMarked
package dev.recallcheck.internal.gate;

import org.jspecify.annotations.NullMarked;
