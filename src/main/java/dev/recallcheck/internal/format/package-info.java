/** Text, JSON and YAML, to be read and to be shown. It knows nothing of what they hold. */
@NullMarked
package dev.recallcheck.internal.format;

import org.jspecify.annotations.NullMarked;
