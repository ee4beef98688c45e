package dev.recallcheck.internal.generate;

import dev.recallcheck.adapter.Feature;
import dev.recallcheck.internal.model.Additions;
import dev.recallcheck.internal.model.IdField;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.Samples;
import dev.recallcheck.internal.scenario.Profile;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
  private final Additions supplied;
  private final List<Subject> subjects;
  private final boolean mayRepeatTexts;
  private final List<OperationType> types;
  private final List<String> texts = new ArrayList<>(List.of(Payload.PLAIN.text()));
  private final List<String> keys = new ArrayList<>(List.of("a", "b"));
  private final List<Object> values = new ArrayList<>();

  Swarm(Chance chance, CaseDraft draft, boolean mayRepeatTexts) {
    Profile profile = draft.terms.profile();
    this.chance = chance;
    this.draft = draft;
    this.supplied = draft.terms.contract().additions();
    this.subjects = withSuppliedIds(drawSubjects());
    this.types = new ArrayList<>(chance.some(profile.operations()));
    types.add(draft.write(draft.alice()).type());
    texts.addAll(chance.few(2, Arbitraries.of(AwkwardValues.TEXTS)));
    texts.addAll(chance.few(1, AwkwardValues.anyText()));
    this.mayRepeatTexts = mayRepeatTexts;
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
    IdField field = chance.pick(Subject.fields(draft.terms));
    List<String> family = chance.pick(RelatedIds.families(field.stem(), draft.terms.profile()));
    return family.stream().map(id -> alice.with(field, id)).toList();
  }

  /** In about half of the scenarios, the ids of a field are those of its arbitrary. */
  private List<Subject> withSuppliedIds(List<Subject> usual) {
    List<Subject> all = usual;
    for (IdField field : IdField.values()) {
      Samples<String> ids = supplied.ids().get(field);
      if (ids != null && chance.coin()) {
        Subject first = all.get(0);
        all =
            Stream.generate(() -> first.with(field, ids.draw(chance.random())))
                .limit(chance.between(1, 3))
                .toList();
      }
    }
    return all;
  }

  Subject subject() {
    return chance.pick(subjects);
  }

  Operation operation() {
    OperationType type = chance.pick(types);
    Subject subject = subject();
    // The edges are many, and would else crowd out the usual forms.
    List<Operation> forms =
        chance.coin()
            ? type.forms(draft.example(subject, payload()))
            : draft.allForms(type, subject, payload());
    return type.varied(chance.pick(forms), chance.random());
  }

  Payload payload() {
    Map<String, @Nullable Object> metadata = new LinkedHashMap<>();
    if (!values.isEmpty()) {
      chance.some(keys).forEach(key -> metadata.put(key, chance.pick(values)));
    }
    String text =
        perhaps(supplied.texts())
            .filter(drawn -> mayRepeatTexts || drawn.contains("%s"))
            .orElse(chance.pick(texts));
    return new Payload(text, perhaps(supplied.metadata()).orElse(metadata));
  }

  private <T> Optional<T> perhaps(@Nullable Samples<T> samples) {
    return samples != null && chance.coin()
        ? Optional.of(samples.draw(chance.random()))
        : Optional.empty();
  }
}
