/** A finding as a report that can be replayed, and as text for people. */
@NullMarked
package dev.recallcheck.internal.report;

import org.jspecify.annotations.NullMarked;
