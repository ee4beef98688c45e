/**
 * What a user implements to add a server, a wire, an operation or an invariant. Code of yours that
 * throws or hangs here stops the check and is named. It is never a verdict on the layer.
 */
@NullMarked
package dev.recallcheck.spi;

import org.jspecify.annotations.NullMarked;
