package dev.recallcheck.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.sun.management.ThreadMXBean;
import dev.recallcheck.internal.files.FileParsers;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.gate.WireParsers;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;

/** Feeds a parser, and holds it to its oracle, to an end, and to memory in step with its input. */
public final class Fuzzer {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
  private static final long BYTES_FOR_ANY_INPUT = 16 << 20;
  private static final long BYTES_FOR_EACH_BYTE = 4096;
  private static final int PATIENCE_SECONDS = 60;

  private final Parser parser;
  private volatile String input = "";
  private volatile int number;

  private Fuzzer(Parser parser) {
    this.parser = parser;
  }

  public static List<Parser> parsers() {
    return Stream.of(WireParsers.all(), WordParsers.all(), FileParsers.all())
        .flatMap(List::stream)
        .toList();
  }

  /** Returns how many of the inputs were accepted, or throws with the one that broke a rule. */
  public static int run(Parser parser, long seed, int inputs) throws InterruptedException {
    Fuzzer fuzzer = new Fuzzer(parser);
    FutureTask<Integer> task = new FutureTask<>(() -> fuzzer.feed(seed, inputs));
    Thread thread = new Thread(task, "fuzzer");
    thread.setDaemon(true);
    thread.start();
    while (true) {
      int before = fuzzer.number;
      try {
        return task.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
      } catch (ExecutionException e) {
        throw fuzzer.failure(seed, "broke a rule", e.getCause());
      } catch (TimeoutException e) {
        if (fuzzer.number == before) {
          throw fuzzer.failure(seed, "never ended", e);
        }
      }
    }
  }

  /** The input as a stream that hands over at most so many bytes at a time. */
  public static InputStream inPieces(String input, int most, Random random) {
    return new ByteArrayInputStream(input.getBytes(ISO_8859_1)) {
      @Override
      public synchronized int read(byte[] into, int offset, int length) {
        return super.read(into, offset, Math.min(length, 1 + random.nextInt(most)));
      }
    };
  }

  private int feed(long seed, int inputs) throws Exception {
    // This also loads the classes, whose memory is not the parser's.
    for (String good : parser.seeds()) {
      input = good;
      if (!parser.oracle().accepts(good, new Random(seed))) {
        throw new AssertionError("a seed was refused");
      }
    }
    SplittableRandom seeds = new SplittableRandom(seed);
    int accepted = 0;
    for (int i = 1; i <= inputs; i++) {
      Random random = new Random(seeds.nextLong());
      number = i;
      input = Mutations.of(parser, random);
      long before = THREADS.getCurrentThreadAllocatedBytes();
      accepted += parser.oracle().accepts(input, random) ? 1 : 0;
      long allocated = THREADS.getCurrentThreadAllocatedBytes() - before;
      if (allocated > BYTES_FOR_ANY_INPUT + BYTES_FOR_EACH_BYTE * input.length()) {
        throw new AssertionError(allocated + " bytes were allocated");
      }
    }
    return accepted;
  }

  private AssertionError failure(long seed, String what, Throwable cause) {
    return new AssertionError(
        "%s, seed %d: input %d %s: %s".formatted(parser, seed, number, what, Show.visible(input)),
        cause);
  }
}
