/** The user's own memory service, of which RecallCheck knows only the address. */
@NullMarked
package dev.recallcheck.internal.servers.http;

import org.jspecify.annotations.NullMarked;
