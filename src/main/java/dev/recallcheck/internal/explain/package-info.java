/** Turns a failing run into data for people: its events, the states between, and a likely cause. */
@NullMarked
package dev.recallcheck.internal.explain;

import org.jspecify.annotations.NullMarked;
