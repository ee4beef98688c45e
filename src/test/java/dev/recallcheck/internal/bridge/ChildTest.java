package dev.recallcheck.internal.bridge;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recallcheck.Commands;
import dev.recallcheck.internal.format.Json;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class ChildTest {
  /** Not in a whole check, where a busy machine could meet the limit for a hang first. */
  @Test
  void anAnswerWithTooManyValuesIsRefused() throws IOException {
    try (Child child = new Child(ChildCommand.parse(Commands.child("redis open:many")))) {
      assertThatThrownBy(() -> child.send(Json.object().put("op", "open")).join())
          .hasMessageContaining("more than 4,000,000 values");
    }
  }
}
