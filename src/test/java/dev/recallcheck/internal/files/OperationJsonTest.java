package dev.recallcheck.internal.files;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recallcheck.internal.format.Node;
import dev.recallcheck.internal.model.Operations;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What the reader of an operation says about a map that is none. */
class OperationJsonTest {
  @Test
  void anUnknownKeyIsAnsweredWithTheOperationsOwnKeysFirst() {
    Map<String, Node> entries =
        Map.of("op", new Node("", 1, "op", "append"), "zzz", new Node("", 1, "zzz", 1L));
    Node call = new Node("", 1, "the call", entries);

    assertThatThrownBy(
            () -> OperationJson.readStep(call, Operations.CONVERSATION, List.of("client")))
        .hasMessageEndingWith("the keys are op, user, session, messages, client");
  }
}
