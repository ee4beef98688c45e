package dev.recallcheck.internal.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.internal.memories.conversation.ConversationOperation;
import dev.recallcheck.internal.memories.longterm.RecordOperation;
import dev.recallcheck.internal.model.Memories;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** How constants are spelled, found and suggested. */
class WordsTest {
  @Test
  void aConstantIsSpelledInLowerCaseWithHyphens() {
    assertThat(Words.list(List.of(ConversationOperation.REPLACE_IF, ConversationOperation.POP)))
        .isEqualTo("replace-if, pop");
  }

  @Test
  void aConstantIsFoundWhateverItsCaseAndGaps() {
    for (String word : List.of("deleteAll", "DELETE_ALL", "delete-all", " Delete\u00a0all")) {
      assertThat(Words.find(RecordOperation.class, word)).contains(RecordOperation.DELETE_ALL);
      assertThat(Memories.operation(word)).contains(RecordOperation.DELETE_ALL);
    }
    assertThat(Words.find(RecordOperation.class, "delete.all")).isEmpty();
    assertThat(Memories.operation("history")).contains(ConversationOperation.HISTORY);
  }

  @Test
  void theNearestNameIsSuggested() {
    assertThat(Words.suggestion("TTLs", List.of("tool", "ttl", "window")))
        .isEqualTo("; did you mean \"ttl\"?");
  }

  @Test
  void aShortNameMayBeTwoEditsAway() {
    assertThat(Stream.of("ndow", "wind", "xxwindow", "windowxx", "wxndxw", "iwndow"))
        .noneMatch(word -> Words.suggestion(word, List.of("window")).isEmpty());
    assertThat(Stream.of("dow", "win", "xxxwindow", "windowxxx", "xxxdow", ""))
        .allMatch(word -> Words.suggestion(word, List.of("window")).isEmpty());
  }

  @Test
  void aLongNameMayHaveAThirdOfItsLettersWrong() {
    assertThat(Words.suggestion("concurrent", List.of("concurrentCalls"))).isNotEmpty();
    assertThat(Words.suggestion("concurren", List.of("concurrentCalls"))).isEmpty();
  }
}
