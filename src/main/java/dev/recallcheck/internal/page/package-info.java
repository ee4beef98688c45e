/**
 * The HTML pages of a finding and of a check. Each is one file, with no script and no network use.
 */
@NullMarked
package dev.recallcheck.internal.page;

import org.jspecify.annotations.NullMarked;
