package example;

import dev.recallcheck.adapter.Message;
import dev.recallcheck.spi.OwnOperation;
import dev.recallcheck.spi.Scope;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;

/** What the layer does beyond the operations that RecallCheck knows. */
final class ChatRules {
  static final OwnOperation<List<Message>, Integer> REMOVE_AT =
      OwnOperation.of("removeAt", Scope.CONVERSATION, Arbitraries.integers().between(0, 3))
          .leaving(
              (messages, call) -> {
                if (call.argument() < messages.size()) {
                  messages.remove((int) call.argument());
                }
                return messages;
              })
          .doneBy(
              Chat.class,
              (chat, call) -> chat.removeAt(call.user(), call.session(), call.argument()));

  static final OwnOperation<List<Message>, Integer> PAGE =
      OwnOperation.of("page", Scope.CONVERSATION, Arbitraries.integers().between(0, 2))
          .answering(
              (messages, call) ->
                  messages.stream()
                      .skip(call.argument() * Chat.PAGE_SIZE)
                      .limit(Chat.PAGE_SIZE)
                      .toList())
          .answeredBy(
              Chat.class, (chat, call) -> chat.page(call.user(), call.session(), call.argument()));

  static final Arbitrary<String> ADDRESSES =
      Combinators.combine(
              Arbitraries.of("ann", "bo"),
              Arbitraries.strings().withCharRange('a', 'z').ofMinLength(1).ofMaxLength(12))
          .as((name, domain) -> name + "@" + domain + ".example");

  private ChatRules() {}

  static boolean serialsRise(List<Message> messages) {
    List<Long> serials =
        messages.stream().map(each -> (Long) each.metadata().get("serial")).toList();
    return serials.equals(serials.stream().sorted().distinct().toList());
  }
}
