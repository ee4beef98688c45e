package dev.recallcheck.frameworks;

import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.adapter.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.springframework.ai.chat.memory.ChatMemoryRepository;

/** A {@code ChatMemoryRepository}, called as Spring AI's own memory calls it. */
@SuppressWarnings("removal")
record SpringRepository(ChatMemoryRepository repository, @Override Set<Feature> features)
    implements ConversationMemory {

  /** The interface can only replace, so an append reads first, and two of them must not overlap. */
  @Override
  public String contract() {
    return SpringAi.FRAMEWORK.contract(
        SpringMessages.CONTRACT + "concurrentCalls: false", repository);
  }

  @Override
  public void append(String user, String session, List<Message> messages) {
    String id = Framework.id(user, session);
    var all = new ArrayList<>(repository.findByConversationId(id));
    all.addAll(SpringMessages.toLibrary(messages));
    repository.saveAll(id, all);
  }

  @Override
  public List<Message> history(String user, String session) {
    return SpringMessages.fromLibrary(repository.findByConversationId(Framework.id(user, session)));
  }

  @Override
  public void replace(String user, String session, List<Message> messages) {
    repository.saveAll(Framework.id(user, session), SpringMessages.toLibrary(messages));
  }

  @Override
  public void clear(String user, String session) {
    repository.deleteByConversationId(Framework.id(user, session));
  }

  @Override
  public List<String> listSessions(String user) {
    String prefix = Framework.id(user, "");
    return repository.findConversationIds().stream()
        .filter(id -> id.startsWith(prefix))
        .map(id -> id.substring(prefix.length()))
        .toList();
  }
}
