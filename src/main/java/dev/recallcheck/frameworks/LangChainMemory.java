package dev.recallcheck.frameworks;

import dev.langchain4j.memory.ChatMemory;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.adapter.Message;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** LangChain4j's {@code ChatMemory}, one for each conversation. */
final class LangChainMemory implements ConversationMemory {
  private final Function<String, ChatMemory> provider;
  private final String namespace;
  private final Set<Feature> features;

  /** As in an AI service, since a memory may be the only place where its messages are. */
  private final Map<String, ChatMemory> memories = new ConcurrentHashMap<>();

  LangChainMemory(Function<String, ChatMemory> provider, String namespace, Set<Feature> features) {
    this.provider = provider;
    this.namespace = namespace;
    this.features = features;
  }

  @Override
  public Set<Feature> features() {
    return features;
  }

  /** Messages are added one by one, and AI services warn against concurrent calls for one id. */
  @Override
  public String contract() {
    return "{system: single, atomic: [replace], concurrentCalls: false}";
  }

  @Override
  public void append(String user, String session, List<Message> messages) {
    memory(user, session).add(LangChainMessages.toLibrary(messages));
  }

  @Override
  public List<Message> history(String user, String session) {
    return LangChainMessages.fromLibrary(memory(user, session).messages());
  }

  @Override
  public void replace(String user, String session, List<Message> messages) {
    if (messages.stream().filter(message -> message.role().equals("system")).count() > 1) {
      throw new IllegalArgumentException("a chat memory holds only one system message");
    }
    if (messages.isEmpty()) {
      // The Javadoc of set forbids an empty list.
      clear(user, session);
    } else {
      memory(user, session).set(LangChainMessages.toLibrary(messages));
    }
  }

  @Override
  public void clear(String user, String session) {
    memory(user, session).clear();
  }

  private ChatMemory memory(String user, String session) {
    return memories.computeIfAbsent(Framework.id(namespace, user, session), provider);
  }
}
