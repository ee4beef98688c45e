package dev.recallcheck.adapter;

/**
 * Something that a layer can carry or do, declared through {@link Adapter#features()}. Later
 * versions may add constants, so declare each by name and not with {@code EnumSet.allOf}.
 */
public enum Feature {
  /** Messages keep the roles assistant and system, besides user. */
  ROLES,
  /** Messages carry tool calls, and tool results that name their call. */
  TOOL_CALLS,
  /** Metadata values may be strings. */
  STRING_METADATA,
  /** Metadata values may be 64-bit integers. */
  INTEGER_METADATA,
  /** Metadata values may be doubles. */
  FRACTION_METADATA,
  /** Metadata values may be booleans. */
  BOOLEAN_METADATA,
  /** Metadata values may be lists whose items have one scalar type. */
  LIST_METADATA,
  /** Metadata values may be any JSON: maps, mixed lists and null. */
  NESTED_METADATA,
  /** Search obeys {@link Query#filter()}. */
  FILTERS,
  /** Search obeys {@link Query#minScore()}. */
  MIN_SCORE,
  /** Long-term calls name a {@link Caller#session()}. */
  SESSIONS,
  /** Long-term calls name a {@link Caller#agent()}. */
  AGENTS,
  /** The layer takes the time from {@link Context#clock()} and from nowhere else. */
  CLOCK
}
