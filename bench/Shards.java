import com.fasterxml.jackson.databind.JsonNode;
import dev.recallcheck.Commands;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Compares four shards, merged, with one unsharded check: the scenarios that ran, by the names of
 * their saved histories, and the findings. Exits 1 if they differ.
 *
 * <p>Usage: {@code bench/run Shards [SEED SCENARIOS [TARGET]...]}
 */
final class Shards {
  private static final int SHARDS = 4;
  private static final List<String> TARGETS =
      List.of(
          "redis",
          "specimen:append-race",
          "specimen:clear-race",
          "specimen:glob-clear",
          "specimen:expire-separately",
          "specimen:torn-upsert");

  private Shards() {}

  public static void main(String[] args) throws IOException {
    String seed = args.length < 2 ? "1" : args[0];
    String scenarios = args.length < 2 ? "96" : args[1];
    System.out.println(
        "| Target | Scenarios | The same | Findings, whole | Findings, merged | Reports that the shards saved |");
    System.out.println("|---|---|---|---|---|---|");
    boolean met = true;
    for (String target : args.length > 2 ? List.of(args).subList(2, args.length) : TARGETS) {
      Path folder = Files.createTempDirectory("recallcheck-bench-");
      List<String> check = List.of("check", target, "--seed", seed, "--scenarios", scenarios);
      JsonNode whole = run(check, folder.resolve("whole"));
      List<String> ran = new ArrayList<>();
      int saved = 0;
      for (int number = 1; number <= SHARDS; number++) {
        Path own = folder.resolve("shards/" + number);
        saved += run(check, own, "--shard", number + "/" + SHARDS).path("findings").size();
        ran.addAll(scenarios(own));
      }
      JsonNode merged =
          Commands.run(
                  "merge",
                  folder.resolve("shards").toString(),
                  "--out",
                  folder.resolve("merged").toString(),
                  "--json")
              .json();
      boolean same = ran.stream().sorted().toList().equals(scenarios(folder.resolve("whole")));
      met &= same && findings(whole).equals(findings(merged));
      System.out.printf(
          "| %s | %s | %s | %s | %s | %d |%n",
          target,
          merged.path("scenarios"),
          same ? "yes" : "no",
          findings(whole),
          findings(merged),
          saved);
    }
    System.exit(met ? 0 : 1);
  }

  private static JsonNode run(List<String> check, Path out, String... more) throws IOException {
    List<String> line = new ArrayList<>(check);
    line.addAll(
        List.of(
            "--json", "--out", out.toString(), "--histories", out.resolve("histories").toString()));
    line.addAll(List.of(more));
    return Commands.run(line.toArray(String[]::new)).json();
  }

  /** The first run of each scenario. */
  private static List<String> scenarios(Path out) throws IOException {
    try (Stream<Path> files = Files.list(out.resolve("histories"))) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> name.endsWith("-1.jsonl"))
          .sorted()
          .toList();
    }
  }

  private static String findings(JsonNode result) {
    List<String> findings = new ArrayList<>();
    result
        .path("findings")
        .forEach(f -> findings.add(f.path("anomaly").asText() + " in " + f.path("steps")));
    return findings.isEmpty() ? "none" : String.join(", ", findings.stream().sorted().toList());
  }
}
