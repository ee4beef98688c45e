/** The files that users read and write: contracts and shrink reports, as text and as JSON. */
@NullMarked
package dev.recallcheck.internal.report;

import org.jspecify.annotations.NullMarked;
