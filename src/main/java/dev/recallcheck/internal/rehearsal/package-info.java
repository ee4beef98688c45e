/** What the launcher runs once, to learn which classes the commands need. */
@NullMarked
package dev.recallcheck.internal.rehearsal;

import org.jspecify.annotations.NullMarked;
