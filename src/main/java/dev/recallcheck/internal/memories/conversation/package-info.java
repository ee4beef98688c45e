/** Conversation memory: a list of messages for each user and session. */
@NullMarked
package dev.recallcheck.internal.memories.conversation;

import org.jspecify.annotations.NullMarked;
