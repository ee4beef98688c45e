/** The files that users read and write: contracts, shrink reports and histories. */
@NullMarked
package dev.recallcheck.internal.report;

import org.jspecify.annotations.NullMarked;
