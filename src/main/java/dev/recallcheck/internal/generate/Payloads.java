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
final class Payloads {
  private static final List<String> PLAIN_KEYS = List.of("a", "b");

  private final Dice dice;
  private final List<String> liveIds;
  private final List<Feature> types;
  private final List<String> keys = new ArrayList<>(PLAIN_KEYS);
  private final List<String> reserved = new ArrayList<>();
  private final boolean awkwardTexts;

  /** Only where no bulk write would multiply them. */
  private final boolean hugeTexts;

  private final boolean preambles;
  private final @Nullable String repeated;
  private final int mostKeys;
  private int tokens;

  Payloads(Dice dice, Profile profile, Cast cast, Theme theme, boolean mayRepeat) {
    this.dice = dice;
    this.liveIds = cast.pairs().stream().flatMap(List::stream).distinct().toList();
    List<Feature> declared =
        Stream.of(Feature.values())
            .filter(f -> profile.has(f) && !AwkwardValues.of(f).isEmpty())
            .toList();
    boolean rich = theme == Theme.REWRITES;
    // Half a write shows only if it has several fields, and a filter needs something to test.
    boolean needed = rich || theme == Theme.QUERIES || theme == Theme.STRIKES || theme.races();
    this.types =
        new ArrayList<>(
            dice.percent(needed ? 95 : 65) ? dice.some(declared, rich ? 80 : 60) : List.of());
    if (theme == Theme.QUERIES && declared.contains(Feature.INTEGER_METADATA)) {
      types.addAll(Collections.nCopies(2, Feature.INTEGER_METADATA));
    }
    this.mostKeys = rich ? 4 : 2;
    this.awkwardTexts = dice.percent(rich ? 70 : 25);
    this.hugeTexts = rich && dice.percent(20);
    this.preambles = dice.percent(theme == Theme.QUERIES ? 20 : 4);
    this.repeated = mayRepeat && dice.percent(15) ? dice.draw(AwkwardValues.repeatedTexts()) : null;
    for (int i = dice.percent(rich ? 90 : 40) ? 4 : 0; i > 0; i--) {
      keys.add(dice.draw(AwkwardValues.commonKeys()));
    }
    for (int i = dice.percent(rich || theme == Theme.NEIGHBOURS ? 60 : 20) ? 2 : 0; i > 0; i--) {
      boolean own = !profile.ownKeys().isEmpty() && dice.percent(50);
      reserved.add(own ? dice.pick(profile.ownKeys()) : dice.draw(AwkwardValues.reservedKeys()));
    }
    keys.addAll(reserved);
    if (dice.percent(rich ? 40 : 10)) {
      keys.add(dice.draw(AwkwardValues.oddKeys()));
    }
  }

  String token() {
    return Token.number(++tokens);
  }

  String text() {
    if (repeated != null && dice.percent(60)) {
      return repeated;
    }
    if (preambles && dice.percent(70)) {
      return AwkwardValues.PREAMBLE + " " + token();
    }
    if (hugeTexts && dice.percent(25)) {
      return token() + " " + AwkwardValues.HUGE_WORD;
    }
    return awkwardTexts && dice.percent(50)
        ? dice.draw(AwkwardValues.TEXT_PATTERNS).replace("%s", token())
        : token();
  }

  boolean hasMetadata() {
    return !types.isEmpty();
  }

  Map<String, @Nullable Object> metadata() {
    Map<String, @Nullable Object> metadata = new LinkedHashMap<>();
    for (int i = hasMetadata() && dice.percent(80) ? dice.between(1, mostKeys) : 0; i > 0; i--) {
      String key = dice.pick(keys);
      metadata.put(key, value(key));
    }
    return Collections.unmodifiableMap(metadata);
  }

  private @Nullable Object value(String key) {
    if (reserved.contains(key) && types.contains(Feature.STRING_METADATA) && dice.percent(80)) {
      return dice.pick(liveIds);
    }
    Feature type = dice.pick(types);
    if (type == Feature.NESTED_METADATA && dice.percent(15)) {
      return null;
    }
    return type == Feature.FRACTION_METADATA && dice.percent(30)
        ? dice.draw(AwkwardValues.preciseFractions())
        : dice.pick(AwkwardValues.of(type));
  }
}
