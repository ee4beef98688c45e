package example;

import dev.recallcheck.Server;
import dev.recallcheck.spi.Wire;
import java.net.URI;
import java.util.List;
import org.bson.Document;

/** MongoDB as a server of one's own. */
final class Mongo {
  static final Server SERVER =
      Server.of("mongodb", Wire.of("mongodb", new MongoFraming()))
          .runBy(
              (host, port) ->
                  List.of(
                      "mongod",
                      "--dbpath=.",
                      "--bind_ip=" + host,
                      "--port=" + port,
                      "--nounixsocket"))
          .cleanedBy(Mongo::clean);

  private Mongo() {}

  private static void clean(URI url) {
    try (MongoChat chat = new MongoChat(url)) {
      chat.chats.deleteMany(new Document());
    }
  }
}
