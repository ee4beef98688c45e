/** The command line. */
@NullMarked
package dev.recallcheck.internal.cli;

import org.jspecify.annotations.NullMarked;
