/** What a user implements to put a memory layer under test, and the values that it carries. */
@NullMarked
package dev.recallcheck.adapter;

import org.jspecify.annotations.NullMarked;
