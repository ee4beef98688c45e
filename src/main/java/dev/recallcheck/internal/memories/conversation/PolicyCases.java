package dev.recallcheck.internal.memories.conversation;

import static dev.recallcheck.internal.memories.conversation.ConversationWorkload.append;

import dev.recallcheck.adapter.Feature;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.generate.CaseDraft;
import dev.recallcheck.internal.generate.Payload;
import dev.recallcheck.internal.generate.ScenarioTerms;
import dev.recallcheck.internal.generate.Subject;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.IdField;
import dev.recallcheck.internal.model.OperationType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The small cases of budgets, of system messages, and of a user's many sessions. */
final class PolicyCases {
  /** More than a usual page of keys. */
  private static final int MANY_SESSIONS = 110;

  /** More than a layer is likely to keep, and few enough to read after each. */
  private static final int MOST_STEPS = 30;

  private PolicyCases() {}

  static List<Consumer<CaseDraft>> of(ScenarioTerms terms) {
    List<Consumer<CaseDraft>> cases = new ArrayList<>();
    if (terms.contract().forgets()) {
      cases.add(PolicyCases::growByOne);
      cases.add(PolicyCases::unevenLengths);
      cases.add(draft -> overflowBeside(draft, draft.bob()));
      cases.add(draft -> overflowBeside(draft, draft.sibling()));
      terms.profile().operations().stream()
          .filter(OperationType::erases)
          .forEach(type -> cases.add(draft -> eraseBetweenOverflows(draft, type)));
    }
    if (terms.profile().has(Feature.ROLES) && ConversationKeys.hasPolicy(terms.contract())) {
      for (String roles : List.of("s", "us", "sus", "susu", "su=u", "uaua", "suaaua")) {
        cases.add(draft -> inRoles(draft, roles));
      }
    }
    if (terms.profile().offering(OperationType::spansSessions).isPresent()) {
      cases.add(PolicyCases::manySessions);
    }
    return cases;
  }

  /** The budget is reached by single messages, as it is in use, and then again. */
  private static void growByOne(CaseDraft draft) {
    Subject alice = draft.alice();
    for (int n = 0; n < MOST_STEPS; n++) {
      draft.call(draft.write(alice)).call(draft.overview(alice));
    }
  }

  /**
   * A layer that skips the message which does not fit, and takes older ones that do, leaves a gap.
   */
  private static void unevenLengths(CaseDraft draft) {
    Subject alice = draft.alice();
    for (int words : List.of(4, 40, 400, 4000, 40_000)) {
      draft
          .call(draft.write(alice))
          .call(draft.write(alice, new Payload("%s" + " word".repeat(words), null)));
      draft
          .add(draft.bulk(alice, Math.min(draft.terms.contract().get(ConversationKeys.KEEPS), 100)))
          .call(draft.overview(alice));
    }
  }

  private static void overflowBeside(CaseDraft draft, Subject other) {
    for (Subject subject : List.of(draft.alice(), other, draft.alice())) {
      draft.add(draft.overflow(subject)).call(draft.write(subject)).call(draft.overview(subject));
    }
  }

  /** What an erasure leaves behind may show only in the next summary. */
  private static void eraseBetweenOverflows(CaseDraft draft, OperationType erasure) {
    Subject alice = draft.alice();
    draft.add(draft.overflow(alice)).call(draft.write(alice)).call(draft.overview(alice));
    draft.call(erasure.example(draft.example(alice, Payload.PLAIN))).call(draft.overview(alice));
    draft.add(draft.overflow(alice)).call(draft.write(alice));
  }

  /**
   * Appends a message for each letter, and then pushes them out.
   *
   * @param roles u for a user, a for an assistant, s for a system message, and = for the last of
   *     those again
   */
  private static void inRoles(CaseDraft draft, String roles) {
    Subject alice = draft.alice();
    Message system = Message.of("");
    for (int at = 0; at < roles.length(); at++) {
      char role = roles.charAt(at);
      system = role == 's' ? new Message("system", draft.token()) : system;
      append(
          draft,
          List.of(
              role == 'u'
                  ? Message.of(draft.token())
                  : role == 'a' ? new Message("assistant", draft.token()) : system));
      draft.call(draft.overview(alice));
    }
    int window = draft.terms.contract().limit().orElse(0);
    if (window > MOST_STEPS && window <= Contract.LARGEST_FILLABLE) {
      draft.add(draft.bulk(alice, window - roles.length()));
    }
    for (int n = 0; n < (window > MOST_STEPS ? roles.length() : window); n++) {
      draft.call(draft.write(alice)).call(draft.overview(alice));
    }
    if (draft.terms.contract().forgets()) {
      draft.add(draft.overflow(alice)).call(draft.write(alice));
    }
  }

  private static void manySessions(CaseDraft draft) {
    for (int n = 0; n < MANY_SESSIONS; n++) {
      draft.call(draft.write(draft.alice().with(IdField.SESSION, "s" + n)));
    }
    draft.terms.profile().operations().stream()
        .filter(OperationType::spansSessions)
        .forEach(type -> draft.call(type.by(draft.alice().caller())));
  }
}
