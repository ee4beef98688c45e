import dev.recallcheck.fuzz.Fuzzer;
import dev.recallcheck.fuzz.Parser;

/**
 * Fuzzes each parser that we wrote. Exits 1 if an input breaks a rule, and prints that input.
 *
 * <p>Usage: {@code bench/run Fuzz [INPUTS [SEED]]}
 */
final class Fuzz {
  private Fuzz() {}

  public static void main(String[] args) throws InterruptedException {
    int inputs = args.length > 0 ? Integer.parseInt(args[0]) : 1_000_000;
    long seed = args.length > 1 ? Long.parseLong(args[1]) : 1;
    boolean held = true;
    System.out.println("| Parser | Inputs | Accepted |\n|---|---|---|");
    for (Parser parser : Fuzzer.parsers()) {
      try {
        System.out.printf("| %s | %d | %d |%n", parser, inputs, Fuzzer.run(parser, seed, inputs));
      } catch (AssertionError e) {
        held = false;
        e.printStackTrace(System.err);
      }
    }
    System.exit(held ? 0 : 1);
  }
}
