package dev.recallcheck.internal.servers.chroma;

import dev.recallcheck.internal.wires.http.HttpWire;

/** HTTP to a Chroma of our own. */
final class ChromaWire extends HttpWire {}
