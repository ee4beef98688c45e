package dev.recallcheck.internal.wires.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class MessageFieldsTest {
  @Test
  void aRowHasNoMoreValuesThanItsBytesHold() {
    byte[] claimsThousands = {0x54, 0x20, 0, 0, 0, 1, 'a', 0};

    assertThat(new MessageFields(claimsThousands).values()).containsExactly("a");
  }
}
