package dev.recallcheck.internal.specimens;

import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.Message;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The Redis layer with another serializer: messages change on the way in and on the way out. */
final class TranslatingLayer extends RedisLayer {
  private final UnaryOperator<Message> in;
  private final UnaryOperator<Message> out;

  TranslatingLayer(Context context, UnaryOperator<Message> in, UnaryOperator<Message> out) {
    super(context);
    this.in = in;
    this.out = out;
  }

  @Override
  public void append(String user, String session, List<Message> messages) {
    super.append(user, session, map(messages, in));
  }

  @Override
  public List<Message> history(String user, String session) {
    return map(super.history(user, session), out);
  }

  @Override
  public List<Message> history(String user, String session, int last) {
    return map(super.history(user, session, last), out);
  }

  @Override
  public void replace(String user, String session, List<Message> messages) {
    super.replace(user, session, map(messages, in));
  }

  @Override
  public boolean replaceIf(
      String user, String session, List<Message> expected, List<Message> messages) {
    return super.replaceIf(user, session, map(expected, in), map(messages, in));
  }

  @Override
  public Optional<Message> pop(String user, String session) {
    return super.pop(user, session).map(out);
  }

  private static List<Message> map(List<Message> messages, UnaryOperator<Message> translate) {
    return messages.stream().map(translate).toList();
  }
}
