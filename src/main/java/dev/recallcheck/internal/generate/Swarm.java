package dev.recallcheck.internal.generate;

import dev.recallcheck.adapter.Feature;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.scenario.Profile;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import org.jspecify.annotations.Nullable;

/**
 * The ids, operations and values that one random scenario keeps to. Each is a random subset, since
 * a bug needs a few things to meet often, and may hide while another is in play.
 */
final class Swarm {
  private final Chance chance;
  private final CaseDraft draft;
  private final List<Subject> subjects;
  private final List<OperationType> types;
  private final List<String> texts = new ArrayList<>(List.of(Payload.PLAIN.text()));
  private final List<String> keys = new ArrayList<>(List.of("a", "b"));
  private final List<Object> values = new ArrayList<>();

  Swarm(Chance chance, CaseDraft draft, boolean mayRepeatTexts) {
    Profile profile = draft.terms.profile();
    this.chance = chance;
    this.draft = draft;
    this.subjects = drawSubjects();
    this.types = new ArrayList<>(chance.some(profile.operations()));
    types.add(draft.write(draft.alice()).type());
    texts.addAll(chance.few(2, Arbitraries.of(AwkwardValues.TEXTS)));
    texts.addAll(chance.few(1, AwkwardValues.anyText()));
    texts.removeIf(text -> !mayRepeatTexts && !text.contains("%s"));
    keys.addAll(chance.few(3, Arbitraries.of(AwkwardValues.keys(profile))));
    for (Feature type : chance.some(AwkwardValues.types(profile))) {
      values.addAll(chance.few(3, AwkwardValues.any(type)));
      if (type == Feature.STRING_METADATA) {
        values.add(subject().caller().user());
      }
    }
  }

  private List<Subject> drawSubjects() {
    Subject alice = draft.alice();
    if (chance.coin()) {
      return Stream.concat(
              Stream.of(alice), chance.some(List.of(draft.sibling(), draft.bob())).stream())
          .toList();
    }
    Subject.Field field = chance.pick(Subject.Field.of(draft.terms));
    List<String> family = chance.pick(RelatedIds.families(field.stem(), draft.terms.profile()));
    return family.stream().map(id -> alice.with(field, id)).toList();
  }

  Subject subject() {
    return chance.pick(subjects);
  }

  Operation operation() {
    OperationType type = chance.pick(types);
    Subject subject = subject();
    // The edges are many, and would else crowd out the usual forms.
    return chance.pick(
        chance.coin()
            ? type.forms(draft.example(subject, payload()))
            : draft.allForms(type, subject, payload()));
  }

  Payload payload() {
    Map<String, @Nullable Object> metadata = new LinkedHashMap<>();
    if (!values.isEmpty()) {
      chance.some(keys).forEach(key -> metadata.put(key, chance.pick(values)));
    }
    return new Payload(chance.pick(texts), metadata);
  }
}
