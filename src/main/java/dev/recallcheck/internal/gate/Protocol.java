package dev.recallcheck.internal.gate;

/** What a server speaks, and so how the gate frames its traffic. */
public enum Protocol {
  RESP,
  HTTP
}
