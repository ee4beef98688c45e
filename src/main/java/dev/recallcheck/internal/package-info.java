/** The implementation. Nothing below this package is a promise to users. */
@NullMarked
package dev.recallcheck.internal;

import org.jspecify.annotations.NullMarked;
