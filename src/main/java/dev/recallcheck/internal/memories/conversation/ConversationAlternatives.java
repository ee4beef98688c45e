package dev.recallcheck.internal.memories.conversation;

import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.triage.Alternatives;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The other values of the {@link ConversationKeys}, and what each gives up. */
final class ConversationAlternatives implements Alternatives {
  /** A text of this length may by itself have taken a layer past its budget. */
  private static final int LONG_TEXT = 100;

  @Override
  public String costOfLimit() {
    return "permits data loss: older messages are dropped";
  }

  @Override
  public List<String> likeALimit() {
    return List.of("window: none\nkeeps: 1");
  }

  @Override
  public List<OtherValues> policies(Symptom symptom) {
    List<Message> written =
        symptom.scenario().operations().stream().flatMap(each -> each.messages().stream()).toList();
    Contract contract = symptom.contract();
    List<OtherValues> keys = new ArrayList<>();
    if (written.stream().anyMatch(SystemRule::isSystem)) {
      keys.add(
          OtherValues.of(
              "system",
              "lets a system message outlast later messages, or take the place of another",
              "pinned",
              "single",
              "several"));
    }
    if (written.stream().anyMatch(each -> each.role().equals("assistant"))) {
      keys.add(
          OtherValues.of(
              "evicts", "permits data loss: the rest of a turn goes with its start", "turns"));
    }
    int shown = symptom.witness().answer().messages().size();
    if (symptom.chatted() && contract.forgets()) {
      keys.add(OtherValues.of("older", "lets a summary stand for older messages", "summarised"));
    } else if (symptom.chatted()) {
      keys.add(
          keeps(
              contract,
              shown,
              "\nolder: summarised",
              "lets a summary stand for all but the newest messages"));
    }
    // With so few plain messages left, a budget would excuse any lost write.
    if (!contract.forgets()
        && shown < contract.limit().orElse(Integer.MAX_VALUE)
        && (shown > 2 || written.stream().anyMatch(each -> each.content().length() > LONG_TEXT))) {
      keys.add(
          keeps(
              contract,
              shown,
              "",
              "permits data loss: all but the newest messages may be dropped"));
    }
    return keys;
  }

  private static OtherValues keeps(Contract contract, int shown, String more, String cost) {
    String window = contract.limit().isPresent() ? "\nwindow: none" : "";
    String[] values =
        IntStream.iterate(shown, n -> n > 0, n -> n > 12 ? Math.max(12, n / 2) : n - 1)
            .mapToObj(n -> n + window + more)
            .toArray(String[]::new);
    return OtherValues.of("keeps", cost, values);
  }
}
