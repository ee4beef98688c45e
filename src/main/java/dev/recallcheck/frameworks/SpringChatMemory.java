package dev.recallcheck.frameworks;

import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.adapter.Message;
import java.util.List;
import java.util.Set;
import org.springframework.ai.chat.memory.ChatMemory;

/** Spring AI's {@code ChatMemory}, which is one object for all conversations. */
@SuppressWarnings("removal")
record SpringChatMemory(ChatMemory memory, @Override Set<Feature> features)
    implements ConversationMemory {

  @Override
  public String contract() {
    return SpringMessages.CONTRACT + "window: 20\nsystem: several\nevicts: turns";
  }

  @Override
  public void append(String user, String session, List<Message> messages) {
    memory.add(Framework.id(user, session), SpringMessages.toLibrary(messages));
  }

  @Override
  public List<Message> history(String user, String session) {
    return SpringMessages.fromLibrary(memory.get(Framework.id(user, session)));
  }

  @Override
  public void clear(String user, String session) {
    memory.clear(Framework.id(user, session));
  }
}
