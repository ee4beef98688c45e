package dev.recallcheck.internal.explain;

import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.check.Verdict.Violation;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.run.Request;
import dev.recallcheck.internal.run.Run;
import java.util.List;
import java.util.Optional;

/**
 * A failure as people are shown it, in text or in HTML. Each string is one visible line without
 * secrets, and is empty where there is nothing to say.
 *
 * @param phases the steps up to the one that shows the anomaly
 * @param witness the call that shows it
 * @param read how that call ended
 * @param cause what the requests show to be the likely cause
 * @param remedy the usual way to mend that cause
 */
public record Explanation(
    String summary,
    List<Integer> clients,
    List<Phase> phases,
    String witness,
    String read,
    String allowed,
    String cause,
    String remedy) {

  public static Explanation of(Contract contract, Run run, Violation found) {
    RunWording wording = new RunWording(contract, run);
    Violation violation = wording.violation(found);
    Call witness = violation.witness();
    // Only an error quotes the layer's own words, which may hold a secret or the namespace.
    String summary =
        violation.anomaly() == Anomaly.ERROR
            ? wording.line(violation.summary())
            : violation.summary();
    Optional<Cause> cause = Causes.of(contract, run, violation, wording);
    List<Request> evidence = cause.map(Cause::evidence).orElse(List.of());
    return new Explanation(
        summary,
        List.copyOf(run.scenario().clients()),
        new PhaseBuilder(contract, run, violation, wording, evidence).phases(),
        witness == null ? "" : witness.operation().show(),
        witness == null ? "" : wording.result(witness),
        violation.allowed(),
        cause.map(Cause::seen).orElse(""),
        cause.map(Cause::remedy).orElse(""));
  }

  /** The same wrong search, by a layer that never had a text embedded. */
  public Explanation withoutEmbedder() {
    return new Explanation(
        "search differs from what RecallCheck's embedder gives, which the layer never asked",
        clients,
        phases,
        witness,
        read,
        allowed,
        "the layer never asked RecallCheck's embedder, so it ranks in a way of its own. Give it the embedder of its context, or that embedder's URL and model",
        "Searches are judged by the vectors of that embedder, so the adapter must put it in the place of the layer's own model.");
  }

  /** A client's name. */
  public static String letter(int client) {
    return client < 26 ? Character.toString('A' + client) : String.valueOf(client);
  }
}
