package dev.recallcheck.frameworks;

import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.store.memory.chat.ChatMemoryStore;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.adapter.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** A {@code ChatMemoryStore}, called as LangChain4j's own memories call it. */
record LangChainStore(ChatMemoryStore store, String namespace, @Override Set<Feature> features)
    implements ConversationMemory {

  /** The interface can only replace, so an append reads first, and two of them must not overlap. */
  @Override
  public String contract() {
    return LangChain4j.FRAMEWORK.contract("concurrentCalls: false", store);
  }

  @Override
  public void append(String user, String session, List<Message> messages) {
    List<ChatMessage> all = new ArrayList<>(store.getMessages(id(user, session)));
    all.addAll(LangChainMessages.toLibrary(messages));
    store.updateMessages(id(user, session), all);
  }

  @Override
  public List<Message> history(String user, String session) {
    return LangChainMessages.fromLibrary(store.getMessages(id(user, session)));
  }

  @Override
  public void replace(String user, String session, List<Message> messages) {
    if (messages.isEmpty()) {
      clear(user, session);
    } else {
      store.updateMessages(id(user, session), LangChainMessages.toLibrary(messages));
    }
  }

  @Override
  public void clear(String user, String session) {
    store.deleteMessages(id(user, session));
  }

  private String id(String user, String session) {
    return Framework.id(namespace, user, session);
  }
}
