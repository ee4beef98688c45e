package dev.recallcheck.internal.run;

import com.github.curiousoddman.rgxgen.RgxGen;
import com.github.curiousoddman.rgxgen.config.RgxGenOption;
import com.github.curiousoddman.rgxgen.config.RgxGenProperties;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.model.AcceptedInput;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.IdField;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.Rewrite;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;

/**
 * Gives the layer, for each id of one run that its contract does not accept, one that it does. No
 * two ids get the same, and the same scenario always gets the same.
 */
final class StandInIds {
  private static final int MOST_TRIES = 1000;
  private static final int PLAIN_LENGTH = 8;

  /** A sign in a stand-in could cause a failure that its scenario then does not explain. */
  private static final int TRIES_WITHOUT_SIGNS = 50;

  private final Contract contract;
  private final Map<Map.Entry<IdField, String>, String> sent = new HashMap<>();
  private final Set<Map.Entry<IdField, String>> taken = new HashSet<>();
  private final Map<String, String> meant = new HashMap<>();

  StandInIds(Contract contract) {
    this.contract = contract;
  }

  synchronized Operation forLayer(Operation operation) {
    return contract.input().ids().isEmpty()
        ? operation
        : operation.rewrite(
            IdField.rewriting(
                (field, id) ->
                    sent.computeIfAbsent(Map.entry(field, id), key -> choose(field, id))));
  }

  synchronized Answer fromLayer(Answer answer) {
    return meant.isEmpty()
        ? answer
        : answer.rewrite(Rewrite.IDS.by(id -> meant.getOrDefault(id, id)));
  }

  private String choose(IdField field, String id) {
    AcceptedInput.IdRule rule = contract.input().ids().get(field);
    if (rule == null
        || (field == IdField.ITEM && contract.storeChoosesIds())
        || (rule.accepts(id) && taken.add(Map.entry(field, id)))) {
      return id;
    }
    Random random = new Random(new SplittableRandom(Objects.hash(field.name(), id)).nextLong());
    for (int tries = 0; tries < MOST_TRIES; tries++) {
      String candidate = candidate(rule, random, tries);
      boolean plainEnough = tries >= TRIES_WITHOUT_SIGNS || candidate.matches("\\p{Alnum}+");
      if (plainEnough && rule.accepts(candidate) && taken.add(Map.entry(field, candidate))) {
        meant.put(candidate, id);
        return candidate;
      }
    }
    throw new SetupException(
        "cannot make enough %s that the contract's input accepts. Give a pattern and a length that thousands of ids fit, without look-arounds"
            .formatted(field.plural));
  }

  private static String candidate(AcceptedInput.IdRule rule, Random random, int tries) {
    int length = Math.min(PLAIN_LENGTH, Objects.requireNonNullElse(rule.length(), PLAIN_LENGTH));
    String pattern =
        rule.pattern() == null || tries == 0 ? "[a-z]{" + length + "}" : rule.pattern();
    RgxGenProperties properties = new RgxGenProperties();
    RgxGenOption.INFINITE_PATTERN_REPETITION.setInProperties(properties, length);
    try {
      return RgxGen.parse(properties, pattern).generate(random);
    } catch (RuntimeException e) {
      throw new SetupException(
          "cannot make ids from the pattern " + Show.quoted(pattern) + " in the contract's input",
          e);
    }
  }
}
