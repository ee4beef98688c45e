import dev.recallcheck.internal.check.Agreement;

/**
 * Compares the inference with both searches on seeded histories. Exits 1 on a disagreement.
 *
 * <p>Usage: {@code bench/run Inference [HISTORIES [SEED]]}
 */
final class Inference {
  private Inference() {}

  public static void main(String[] args) {
    int count = args.length > 0 ? Integer.parseInt(args[0]) : 100_000;
    long seed = args.length > 1 ? Long.parseLong(args[1]) : 1;
    System.out.println(
        "| Histories | Count | Legal | Illegal | Inferred legal | Inferred illegal"
            + " | A search undecided | Disagreements |\n|---|---|---|---|---|---|---|---|");
    boolean agreed = row("Unique contents", count, new Agreement(seed, count, false));
    agreed &=
        row("With pops, replaceIfs and repeats", count / 4, new Agreement(seed, count / 4, true));
    System.exit(agreed ? 0 : 1);
  }

  private static boolean row(String name, int count, Agreement agreement) {
    System.out.printf(
        "| %s | %d | %d | %d | %d | %d | %d | %d |%n",
        name,
        count,
        agreement.legal,
        agreement.illegal,
        agreement.inferredLegal,
        agreement.inferredIllegal,
        agreement.undecided,
        agreement.disagreements.size());
    agreement.disagreements.stream().limit(3).forEach(System.err::println);
    return agreement.disagreements.isEmpty();
  }
}
