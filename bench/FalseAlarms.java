import dev.recallcheck.controls.Control;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.judge.Status;
import dev.recallcheck.internal.search.SearchMode;
import dev.recallcheck.internal.search.Summary;
import dev.recallcheck.internal.search.Tally;
import dev.recallcheck.internal.search.Tally.Counter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Checks the correct layers at length with every fault on, and prints what was exercised. Exits 1
 * on a finding, or if 1% of the scenarios or more were discarded or undecided.
 *
 * <p>Usage: {@code bench/run FalseAlarms [sweep|random|both] [SEED [NAME[=SCENARIOS]]...]}. Without
 * a number of scenarios, {@code sweep} runs the whole plan.
 */
final class FalseAlarms {
  private FalseAlarms() {}

  public static void main(String[] args) throws IOException {
    Optional<SearchMode> chosen =
        Stream.of(args).findFirst().flatMap(word -> Words.find(SearchMode.class, word));
    SearchMode mode = chosen.orElse(SearchMode.BOTH);
    List<String> rest = Stream.of(args).skip(chosen.isPresent() ? 1 : 0).toList();
    long seed = rest.isEmpty() ? 1 : Long.parseLong(rest.get(0));
    Map<String, Integer> sizes = new LinkedHashMap<>();
    Stream<String> names =
        rest.size() > 1 ? rest.stream().skip(1) : Control.all().stream().map(Control::name);
    names.map(name -> name.split("=")).forEach(parts -> sizes.put(parts[0], size(parts, mode)));
    Path reports = Files.createTempDirectory("recallcheck-bench-");
    System.out.println(
        "| Layer | Verdict | Scenarios | Calls | Gated | Free | Clock | Faults | Discarded | Undecided |");
    System.out.println("|---|---|---|---|---|---|---|---|---|---|");
    boolean met = true;
    for (Map.Entry<String, Integer> size : sizes.entrySet()) {
      Control control =
          Control.all().stream()
              .filter(c -> c.name().equals(size.getKey()))
              .findFirst()
              .orElseThrow(
                  () ->
                      new IllegalArgumentException(size.getKey() + " is none of " + Control.all()));
      Summary summary = control.check(seed, mode, null, size.getValue(), reports);
      Tally tally = summary.tally();
      String faults =
          tally.faults().entrySet().stream()
              .map(e -> e.getKey() + " " + e.getValue())
              .collect(Collectors.joining(", "));
      System.out.printf(
          "| %s | %s | %d | %d | %d | %d | %d | %s | %d | %d |%n",
          control,
          Words.of(summary.status()),
          tally.scenarios(),
          tally.count(Counter.CALLS),
          tally.count(Counter.GATED),
          tally.count(Counter.FREE),
          tally.count(Counter.CLOCK_MOVES),
          faults,
          tally.count(Counter.DISCARDED),
          tally.count(Counter.UNDECIDED));
      System.err.println(summary.status() == Status.PASS ? summary.headline() : summary.text());
      met &= summary.status() == Status.PASS && tally.unproven() * 100 < tally.scenarios();
    }
    System.exit(met ? 0 : 1);
  }

  /** The number of scenarios for NAME[=SCENARIOS]; null for no limit. */
  private static Integer size(String[] parts, SearchMode mode) {
    if (parts.length > 1) {
      return Integer.valueOf(parts[1]);
    }
    if (mode == SearchMode.SWEEP) {
      return null;
    }
    return parts[0].equals("redis") ? 50_000 : 2000;
  }
}
