/**
 * What a pass must show: each promise, the runs that witness it, and a scenario aimed at it. No
 * I/O.
 */
@NullMarked
package dev.recallcheck.internal.evidence;

import org.jspecify.annotations.NullMarked;
