/** Layers that keep or ignore one promise each, and the evidence that a check gathers of them. */
package dev.recallcheck.promises;
