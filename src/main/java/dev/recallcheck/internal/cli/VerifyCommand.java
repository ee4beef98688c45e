package dev.recallcheck.internal.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.files.Contracts;
import dev.recallcheck.internal.files.Histories;
import dev.recallcheck.internal.files.HistoryFile;
import dev.recallcheck.internal.files.HistoryTimeUnit;
import dev.recallcheck.internal.format.Json;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.judge.Status;
import dev.recallcheck.internal.model.Contract;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code recallcheck verify}. */
@Command(
    name = "verify",
    description = "Check recorded histories against a contract. It needs no server.",
    footer = "%nExample:%n  recallcheck verify calls.jsonl --model chat.yaml --time-unit ms")
final class VerifyCommand extends Subcommand {
  private static final int LARGEST_BUDGET = 1_000_000;

  /** With less of the heap free than this share, the JVM does little but collect. */
  private static final double LEAST_FREE = 0.12;

  @Parameters(
      paramLabel = "HISTORY",
      arity = "1..*",
      description = "A JSON Lines file with an operation a line.")
  List<String> files = new ArrayList<>();

  @Option(
      names = {"--model", "--contract"},
      paramLabel = "FILE",
      description =
          "The contract; also --contract. Default: the default contract of the memory that the operations show.")
  @Nullable Path model;

  @Option(
      names = "--time-unit",
      paramLabel = "ns|us|ms|s",
      description = "What numeric times count. Needed if the contract has a ttl or a deadline.")
  @Nullable HistoryTimeUnit unit;

  @Option(
      names = "--budget",
      paramLabel = "N",
      description = "Search N times as long before a history is called inconclusive. Default: 1.")
  int budget = 1;

  @Option(names = "--json", description = "Print one line of JSON for each file.")
  boolean json;

  private volatile Supplier<String> stage = () -> "";

  @Override
  public Integer call() {
    if (budget < 1 || budget > LARGEST_BUDGET) {
      throw new SetupException("--budget must be from 1 to " + LARGEST_BUDGET);
    }
    Contract contract = model == null ? null : Contracts.load(model);
    Set<Status> statuses = EnumSet.noneOf(Status.class);
    boolean refused = false;
    try (Progress progress = progress(() -> stage.get())) {
      for (String file : files) {
        try {
          statuses.add(verify(file, contract, progress));
        } catch (SetupException | InvalidPathException e) {
          refused = true;
          progress.aside(() -> refuse(file, Show.visible(String.valueOf(e.getMessage()))));
        } catch (OutOfMemoryError e) {
          refused = true;
          String advice = "give more, such as RECALLCHECK_JAVA_OPTS=-Xmx8g";
          progress.aside(
              () -> refuse(file, Show.visible(file) + " does not fit in memory; " + advice));
        }
      }
    }
    if (contract == null && !json && statuses.contains(Status.FAIL)) {
      announce(
          "This was judged by the default contract, in which nothing expires or is dropped. --model gives another.");
    }
    return refused ? Main.BAD_USAGE : Main.exitCode(Collections.max(statuses));
  }

  private Status verify(String file, @Nullable Contract contract, Progress progress) {
    String name = Show.visible(file);
    stage = () -> name + ": reading";
    HistoryFile read =
        Histories.read(
            Path.of(file),
            contract,
            unit,
            calls -> {
              stage = () -> name + ": " + Show.count(calls, "call") + " read";
              requireFreeHeap();
            });
    Verification verification =
        new Verification(read, budget, doing -> stage = () -> name + ": " + doing.get());
    progress.aside(
        () -> {
          read.warning().ifPresent(text -> announce("recallcheck: " + name + ": " + text));
          print(json ? Json.line(verification.json(file)) : verification.text(file));
        });
    return verification.status();
  }

  /** A JVM takes minutes to give up by itself on a heap that fills up slowly. */
  private static void requireFreeHeap() {
    if (isHeapShort()) {
      System.gc();
      if (isHeapShort()) {
        throw new OutOfMemoryError();
      }
    }
  }

  private static boolean isHeapShort() {
    Runtime heap = Runtime.getRuntime();
    return heap.totalMemory() - heap.freeMemory() > (1 - LEAST_FREE) * heap.maxMemory();
  }

  private void refuse(String file, String problem) {
    announce("recallcheck: " + problem);
    if (json) {
      ObjectNode line = Json.object().put("file", file).put("verdict", "error");
      print(Json.line(line.put("reason", problem)));
    }
  }
}
