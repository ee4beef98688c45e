/**
 * Ready-made adapters for the interfaces of LangChain4j and Spring AI, each with its contract. A
 * framework is loaded only when its class here is used.
 */
@NullMarked
package dev.recallcheck.frameworks;

import org.jspecify.annotations.NullMarked;
