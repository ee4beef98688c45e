/** The files that tell of a whole check, as a page or as XML, and the merge of its shards. */
@NullMarked
package dev.recallcheck.internal.results;

import org.jspecify.annotations.NullMarked;
