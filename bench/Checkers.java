import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.recallcheck.internal.check.LongHistories;
import dev.recallcheck.internal.check.LongHistories.Store;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.model.Call;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/**
 * Times {@code ./recallcheck verify} against Porcupine, against a bare pass of Jackson, and against
 * itself on a tenth of the calls. Every run is a new process. Prints the median and the range of
 * each figure over the repeats, and stops at a wrong verdict. Needs Go; HISTORIES names the folder
 * of the public histories.
 *
 * <p>Usage: {@code bench/run Checkers [quick] [public|busy|million|long|hard]...}
 */
final class Checkers {
  private static final String BARE_PASS =
      """
      class Bare {
        public static void main(String[] args) throws Exception {
          var parser = new com.fasterxml.jackson.core.JsonFactory().createParser(new java.io.File(args[0]));
          while (parser.nextToken() != null) {}
        }
      }
      """;

  private final Path folder;
  private final boolean quick;
  private final Map<String, List<Figure>> rows = new LinkedHashMap<>();

  /** One repeat of a row. A peer that timed out has taken at least its time. */
  private record Figure(double ours, double other, boolean timedOut) {}

  private record Ran(List<JsonNode> lines, double wallMillis) {
    double millis() {
      return lines.stream().mapToDouble(line -> line.path("millis").asDouble()).sum();
    }

    String verdict() {
      return lines.get(0).path("verdict").asText();
    }

    Ran expecting(String... verdicts) {
      if (!List.of(verdicts).contains(verdict())) {
        throw new IllegalStateException("wrong verdict: " + lines.get(0));
      }
      return this;
    }
  }

  private Checkers(Path folder, boolean quick) {
    this.folder = folder;
    this.quick = quick;
  }

  public static void main(String[] args) throws Exception {
    List<String> parts = new ArrayList<>(List.of(args));
    Path folder = Files.createTempDirectory("recallcheck-bench-");
    Checkers bench = new Checkers(folder, parts.remove("quick"));
    try {
      run(List.of("go", "build", "-C", "bench/porcupine", "-o", bench.peer(), "."), "");
      run(List.of("./recallcheck", "verify", "--help"), "");
      for (String part :
          parts.isEmpty() ? List.of("public", "busy", "million", "long", "hard") : parts) {
        switch (part) {
          case "public" -> bench.publicHistories();
          case "busy" -> bench.busyClients();
          case "million" -> bench.million();
          case "long" -> bench.oneUser();
          case "hard" -> bench.hard();
          default -> throw new IllegalArgumentException("there is no part " + part);
        }
      }
    } finally {
      for (Path file : files(folder)) {
        Files.delete(file);
      }
      Files.delete(folder);
    }
  }

  private void publicHistories() throws Exception {
    Path root =
        Path.of(Objects.requireNonNullElse(System.getenv("HISTORIES"), "../shared/histories"));
    List<Path> all = new ArrayList<>(files(root.resolve("invalid")));
    all.addAll(files(root.resolve("valid")));

    for (int i = 0; i < (quick ? 1 : 5); i++) {
      Ran peer = porcupine(all);
      Ran ours = verify(all, "");
      for (JsonNode line : Stream.concat(peer.lines().stream(), ours.lines().stream()).toList()) {
        boolean valid = Path.of(line.path("file").asText()).startsWith(root.resolve("valid"));
        new Ran(List.of(line), 0).expecting(valid ? "pass" : "fail");
      }
      add("The whole command", ours.wallMillis(), peer.wallMillis(), false);
      add("Deciding alone", ours.millis(), peer.millis(), false);
    }
    print("| Histories | RecallCheck, ms | Porcupine, ms | Times faster |", false);
  }

  private void busyClients() throws Exception {
    List<Call> many = LongHistories.manyConversations(10_000, 1);
    busy("50 conversations, legal", many, "pass");
    busy("A stale read midway through one", LongHistories.withStaleRead(many, 5100), "fail");
    busy("A stale read at the start of one", LongHistories.withStaleRead(many, 5000), "fail");
    List<Call> one = LongHistories.oneConversation(10_000);
    busy("One conversation, legal", one, "pass");
    busy("A stale read midway through it", LongHistories.withStaleRead(one, 5000), "fail");
    print("| 10,000 calls by 20 clients | RecallCheck, ms | Porcupine, ms | Times faster |", false);
  }

  private void busy(String name, List<Call> calls, String verdict) throws Exception {
    List<Path> file = List.of(LongHistories.write(calls, folder.resolve("busy.jsonl")));
    for (int i = 0; i < (quick ? 1 : 3); i++) {
      Ran peer = porcupine(file).expecting(verdict, "inconclusive");
      Ran ours = verify(file, "").expecting(verdict);
      add(name, ours.wallMillis(), peer.wallMillis(), !peer.verdict().equals(verdict));
    }
  }

  private void million() throws Exception {
    int count = quick ? 200_000 : 1_000_000;
    Path large =
        LongHistories.write(LongHistories.manyConversations(count, 10), folder.resolve("l"));
    Path source = Files.writeString(folder.resolve("Bare.java"), BARE_PASS);
    String jar = "target/launcher/recallcheck.jar";
    run(List.of("javac", "-cp", jar, source.toString()), "");
    for (int i = 0; i < (quick ? 1 : 3); i++) {
      long began = System.nanoTime();
      run(List.of("java", "-Xmx1g", "-cp", folder + ":" + jar, "Bare", large.toString()), "");
      double bare = (System.nanoTime() - began) / 1e6;
      Ran ours = verify(List.of(large), "-Xmx1g").expecting("pass");
      add(
          "%,d calls, %d MB".formatted(count, Files.size(large) >> 20),
          ours.wallMillis(),
          bare,
          false);
    }
    print("| In a 1 GB heap | RecallCheck, ms | Jackson's tokens, ms | Ratio |", true);
  }

  private void oneUser() throws Exception {
    String records = "memory: long-term\n";
    String chat = "memory: conversation\nwindow: 20\n";
    for (Store store : List.of(Store.LINEARIZABLE, Store.EVENTUAL)) {
      String level = ", " + Words.of(store);
      tenfold("Records with new ids" + level, records + store.contract, n -> store.records(n, 0));
      tenfold("Records with 50 ids" + level, records + store.contract, n -> store.records(n, 50));
    }
    for (Store store : List.of(Store.EVENTUAL, Store.READ_YOUR_WRITES)) {
      tenfold("A conversation, " + Words.of(store), chat + store.contract, store::conversation);
    }
    print("| One user, 4 busy clients | 100,000 calls, ms | 10,000 calls, ms | Ratio |", true);
  }

  private void tenfold(String name, String contract, IntFunction<List<Call>> calls)
      throws Exception {
    Path model = Files.writeString(folder.resolve("model.yaml"), contract);
    List<String> command =
        List.of("./recallcheck", "verify", "--json", "--time-unit=ms", "--model=" + model);
    List<Path> few = List.of(LongHistories.write(calls.apply(10_000), folder.resolve("few")));
    List<Path> many = List.of(LongHistories.write(calls.apply(100_000), folder.resolve("many")));
    for (int i = 0; i < (quick ? 1 : 3); i++) {
      Ran all = check(command, many, "").expecting("pass");
      Ran tenth = check(command, few, "").expecting("pass");
      add(name, all.wallMillis(), tenth.wallMillis(), false);
    }
  }

  private void hard() throws Exception {
    List<Path> file = List.of(LongHistories.write(LongHistories.tooHard(), folder.resolve("hard")));
    System.out.println("| Too hard, in a heap of | Until inconclusive, ms |\n|---|---|");
    for (String heap : List.of("64m", "1g")) {
      List<Double> millis = new ArrayList<>();
      for (int i = 0; i < (quick ? 1 : 3); i++) {
        millis.add(verify(file, "-Xmx" + heap).expecting("inconclusive").millis());
      }
      System.out.println("| " + heap + " | " + spread(millis.stream()) + " |");
    }
  }

  private void add(String row, double ours, double other, boolean timedOut) {
    rows.computeIfAbsent(row, key -> new ArrayList<>()).add(new Figure(ours, other, timedOut));
  }

  private void print(String head, boolean oursOnTop) {
    System.out.println(head + "\n|---|---|---|---|");
    rows.forEach(
        (name, figures) -> {
          boolean timedOut = figures.stream().anyMatch(Figure::timedOut);
          System.out.printf(
              "| %s | %s | %s | %s |%n",
              name,
              spread(figures.stream().map(Figure::ours)),
              (timedOut ? "timed out, " : "") + spread(figures.stream().map(Figure::other)),
              (timedOut ? "over " : "")
                  + spread(
                      figures.stream()
                          .map(f -> oursOnTop ? f.ours() / f.other() : f.other() / f.ours())));
        });
    System.out.println();
    rows.clear();
  }

  private static String spread(Stream<Double> figures) {
    List<Double> sorted = figures.sorted().toList();
    double median = sorted.get(sorted.size() / 2);
    String number = median < 20 ? "%.1f" : "%,.0f";
    return String.format(
        Locale.ROOT,
        number + " (" + number + " to " + number + ")",
        median,
        sorted.get(0),
        sorted.get(sorted.size() - 1));
  }

  private String peer() {
    return folder.resolve("porcupine").toString();
  }

  private Ran porcupine(List<Path> files) throws Exception {
    return check(List.of(peer(), "-timeout", quick ? "2s" : "10s"), files, "");
  }

  private static Ran verify(List<Path> files, String javaOptions) throws Exception {
    return check(List.of("./recallcheck", "verify", "--json"), files, javaOptions);
  }

  private static Ran check(List<String> command, List<Path> files, String javaOptions)
      throws Exception {
    long began = System.nanoTime();
    String out =
        run(
            Stream.concat(command.stream(), files.stream().map(Path::toString)).toList(),
            javaOptions);
    double wall = (System.nanoTime() - began) / 1e6;
    List<JsonNode> lines =
        new ObjectMapper().readerFor(JsonNode.class).<JsonNode>readValues(out).readAll();
    if (lines.size() != files.size()) {
      throw new IllegalStateException(command + " gave " + lines.size() + " verdicts");
    }
    return new Ran(lines, wall);
  }

  private static String run(List<String> command, String javaOptions) throws Exception {
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
    builder.environment().put("RECALLCHECK_JAVA_OPTS", javaOptions);
    Process process = builder.start();
    String out = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    process.waitFor();
    return out;
  }

  private static List<Path> files(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.sorted().toList();
    }
  }
}
