package dev.recallcheck.internal.engine;

import dev.recallcheck.internal.report.Report;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A bug, shrunk.
 *
 * @param file where the report is; null if it could not be saved
 * @param foundAfter the search time until the failure was first seen
 */
public record Discovery(Report report, String text, @Nullable Path file, Duration foundAfter) {}
