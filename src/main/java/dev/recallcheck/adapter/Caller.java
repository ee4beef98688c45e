package dev.recallcheck.adapter;

import org.jspecify.annotations.Nullable;

/**
 * On whose behalf a call is made. In long-term memory the contract says whether a user's sessions
 * and agents see each other's records.
 *
 * @param session in long-term memory, null unless the adapter declares {@link Feature#SESSIONS}
 * @param agent null unless the adapter declares {@link Feature#AGENTS}
 */
public record Caller(String user, @Nullable String session, @Nullable String agent) {

  /** A user, with no session and no agent. */
  public static Caller of(String user) {
    return new Caller(user, null, null);
  }
}
