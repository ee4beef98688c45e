/**
 * Correct layers, each built in a different way. A finding on any of them is a false alarm, and so
 * a bug in RecallCheck.
 */
package dev.recallcheck.controls;
