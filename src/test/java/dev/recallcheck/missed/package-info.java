/**
 * Layers on Redis with a small mistake that a random search seldom meets. Each mistake is a class
 * that is nested in the correct layer which it changes.
 */
package dev.recallcheck.missed;
