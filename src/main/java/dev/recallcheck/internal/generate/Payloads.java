package dev.recallcheck.internal.generate;

import dev.recallcheck.adapter.Feature;
import dev.recallcheck.internal.model.Token;
import dev.recallcheck.internal.scenario.Profile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The texts and metadata of one scenario, from a random subset of the value classes. */
public final class Payloads {

  private final Chance chance;
  private final List<String> liveIds;
  private final List<Feature> types = new ArrayList<>();
  private final List<String> keys = new ArrayList<>(List.of("a", "b"));
  private final List<String> reserved = new ArrayList<>();
  private final boolean awkwardTexts;

  /** Only where no bulk write would multiply them. */
  private final boolean hugeTexts;

  private final boolean preambles;
  private final @Nullable String repeated;
  private final int mostKeys;
  private int tokens;

  Payloads(Chance chance, Profile profile, IdPairs idPairs, Theme theme, boolean mayRepeat) {
    this.chance = chance;
    this.liveIds =
        idPairs.pairs().stream()
            .flatMap(pair -> Stream.of(pair.user(), pair.id()))
            .distinct()
            .toList();
    List<Feature> declared = AwkwardValues.types(profile);
    boolean rich = theme == Theme.REWRITES;
    // Half a write shows only if it has several fields, and a filter needs something to test.
    boolean needed = rich || theme == Theme.QUERIES || theme == Theme.STRIKES || theme.races();
    if (chance.percent(needed ? 95 : 65)) {
      types.addAll(chance.some(declared, rich ? 80 : 60));
    }
    if (theme == Theme.QUERIES && declared.contains(Feature.INTEGER_METADATA)) {
      types.addAll(Collections.nCopies(2, Feature.INTEGER_METADATA));
    }
    this.mostKeys = rich ? 4 : 2;
    this.awkwardTexts = chance.percent(rich ? 70 : 25);
    this.hugeTexts = rich && chance.percent(20);
    this.preambles = chance.percent(theme == Theme.QUERIES ? 20 : 4);
    this.repeated =
        mayRepeat && chance.percent(15) ? chance.draw(AwkwardValues.REPEATED_TEXTS) : null;
    for (int i = chance.percent(rich ? 90 : 40) ? 4 : 0; i > 0; i--) {
      keys.add(chance.draw(AwkwardValues.COMMON_KEYS));
    }
    for (int i = chance.percent(rich || theme == Theme.NEIGHBOURS ? 60 : 20) ? 2 : 0; i > 0; i--) {
      boolean own = !profile.ownKeys().isEmpty() && chance.percent(50);
      reserved.add(own ? chance.pick(profile.ownKeys()) : chance.draw(AwkwardValues.RESERVED_KEYS));
    }
    keys.addAll(reserved);
    if (chance.percent(rich ? 40 : 10)) {
      keys.add(chance.draw(AwkwardValues.ODD_KEYS));
    }
  }

  public String token() {
    return Token.number(++tokens);
  }

  public String text() {
    if (repeated != null && chance.percent(60)) {
      return repeated;
    }
    if (preambles && chance.percent(70)) {
      return AwkwardValues.PREAMBLE + " " + token();
    }
    if (hugeTexts && chance.percent(25)) {
      return token() + " " + AwkwardValues.HUGE_WORD;
    }
    return awkwardTexts && chance.percent(50)
        ? chance.draw(AwkwardValues.TEXT_PATTERNS).replace("%s", token())
        : token();
  }

  public boolean hasMetadata() {
    return !types.isEmpty();
  }

  public Map<String, @Nullable Object> metadata() {
    Map<String, @Nullable Object> metadata = new LinkedHashMap<>();
    int count = hasMetadata() && chance.percent(80) ? chance.between(1, mostKeys) : 0;
    for (int i = 0; i < count; i++) {
      String key = chance.pick(keys);
      metadata.put(key, value(key));
    }
    return Collections.unmodifiableMap(metadata);
  }

  private @Nullable Object value(String key) {
    if (reserved.contains(key) && types.contains(Feature.STRING_METADATA) && chance.percent(80)) {
      return chance.pick(liveIds);
    }
    Feature type = chance.pick(types);
    if (type == Feature.NESTED_METADATA && chance.percent(15)) {
      return null;
    }
    return type == Feature.FRACTION_METADATA && chance.percent(30)
        ? chance.draw(AwkwardValues.PRECISE_FRACTIONS)
        : chance.pick(AwkwardValues.of(type));
  }
}
