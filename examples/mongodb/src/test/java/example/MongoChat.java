package example;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.ReplaceOptions;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.Updates;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.Message;
import java.net.URI;
import java.util.List;
import java.util.stream.Stream;
import org.bson.Document;

/** A document for each conversation. */
class MongoChat implements ConversationMemory, AutoCloseable {
  final MongoCollection<Document> chats;
  private final MongoClient client;

  /** Without the journal, a write that has been acknowledged does not survive a kill. */
  MongoChat(URI url) {
    client = MongoClients.create(url + "/?journal=true&serverMonitoringMode=poll");
    chats = client.getDatabase("memory").getCollection("chats");
  }

  static Document id(String user, String session) {
    return new Document("_id", new Document("user", user).append("session", session));
  }

  @Override
  public void append(String user, String session, List<Message> messages) {
    List<String> texts = messages.stream().map(Message::content).toList();
    chats.updateOne(
        id(user, session), Updates.pushEach("texts", texts), new UpdateOptions().upsert(true));
  }

  @Override
  public List<Message> history(String user, String session) {
    Document chat = chats.find(id(user, session)).first();
    return chat == null
        ? List.of()
        : chat.getList("texts", String.class).stream().map(Message::of).toList();
  }

  @Override
  public void close() {
    client.close();
  }

  /** The mistake: an append finds the document, and then replaces it. */
  static final class Replacing extends MongoChat {
    Replacing(URI url) {
      super(url);
    }

    @Override
    public void append(String user, String session, List<Message> messages) {
      List<String> all =
          Stream.concat(history(user, session).stream(), messages.stream())
              .map(Message::content)
              .toList();
      chats.replaceOne(
          id(user, session), new Document("texts", all), new ReplaceOptions().upsert(true));
    }
  }
}
