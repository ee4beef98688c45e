package dev.recallcheck.internal.specimens;

import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.Message;
import java.util.List;

/** Keeps the newest messages that fit a budget of characters, and always the newest two. */
class BudgetLayer extends CompactingLayer {
  static final int CHARACTERS = 120;
  static final int KEEPS = 2;

  BudgetLayer(Context context) {
    super(context);
  }

  @Override
  List<Message> compact(String user, String session, List<Message> messages) {
    int count = 0;
    for (int left = CHARACTERS; count < messages.size(); count++) {
      left -= messages.get(messages.size() - 1 - count).content().length();
      if (left < 0 && count >= KEEPS) {
        break;
      }
    }
    return newest(messages, count);
  }
}
