/** How to install, start, borrow and clean a Chroma, and what its requests mean. */
@NullMarked
package dev.recallcheck.internal.servers.chroma;

import org.jspecify.annotations.NullMarked;
