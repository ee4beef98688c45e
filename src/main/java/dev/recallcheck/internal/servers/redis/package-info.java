/** How to install, start, borrow, clean and age a Redis. */
@NullMarked
package dev.recallcheck.internal.servers.redis;

import org.jspecify.annotations.NullMarked;
