/** The built-in targets: correct layers, and layers with one realistic mistake each. */
@NullMarked
package dev.recallcheck.internal.specimens;

import org.jspecify.annotations.NullMarked;
