package example;

import dev.recallcheck.spi.Framing;
import dev.recallcheck.spi.WireRequest;
import java.io.DataInput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.bson.BsonDocument;
import org.bson.RawBsonDocument;

/** MongoDB's protocol. Each message begins with its length, and holds one or more documents. */
final class MongoFraming implements Framing {
  private static final int OP_MSG = 2013;
  private static final int MORE_TO_COME = 2;
  private static final Set<String> HANDSHAKES = Set.of("hello", "isMaster", "endSessions");
  private static final Set<String> READS = Set.of("find", "getMore", "count", "distinct");
  private static final RawBsonDocument OUT_OF_MEMORY =
      RawBsonDocument.parse("{ok: 0, code: 146, errmsg: 'exceeded memory limit'}");

  private record Envelope(int id, int operation, int flags, ByteBuffer sections) {}

  @Override
  public WireRequest readRequest(DataInput client) throws IOException {
    Envelope message = read(client);
    // Only a connection's first message is of an older kind.
    if (message.operation() != OP_MSG) {
      return WireRequest.handshake("hello");
    }
    List<BsonDocument> documents = documents(message.sections());
    String name = documents.get(0).getFirstKey();
    if ((message.flags() & MORE_TO_COME) != 0) {
      return WireRequest.oneWay(name);
    }
    if (HANDSHAKES.contains(name)) {
      return WireRequest.handshake(name);
    }
    String details = shown(documents);
    return (READS.contains(name)
            ? WireRequest.read(name, details)
            : WireRequest.write(name, details))
        .refusedBy(reply(message.id(), OUT_OF_MEMORY.getByteBuffer().asNIO()));
  }

  @Override
  public String readReply(DataInput server, WireRequest asked) throws IOException {
    Envelope message = read(server);
    return message.operation() == OP_MSG ? shown(documents(message.sections())) : "";
  }

  private static Envelope read(DataInput in) throws IOException {
    byte[] rest = new byte[Integer.reverseBytes(in.readInt()) - 4];
    in.readFully(rest);
    ByteBuffer bytes = ByteBuffer.wrap(rest).order(ByteOrder.LITTLE_ENDIAN);
    return new Envelope(bytes.getInt(0), bytes.getInt(8), bytes.getInt(12), bytes.position(16));
  }

  /** A section is one document, or a length, a name and several documents. */
  private static List<BsonDocument> documents(ByteBuffer sections) {
    List<BsonDocument> documents = new ArrayList<>();
    while (sections.hasRemaining()) {
      boolean several = sections.get() == 1;
      int at = sections.position();
      int end = at + sections.getInt(at);
      if (several) {
        for (at += 4; sections.get(at++) != 0; ) {
          // Past the name.
        }
      }
      for (; at < end; at += sections.getInt(at)) {
        documents.add(new RawBsonDocument(sections.array(), at, sections.getInt(at)));
      }
      sections.position(end);
    }
    return documents;
  }

  /** Leaves out what differs from run to run. */
  private static String shown(List<BsonDocument> documents) {
    StringJoiner all = new StringJoiner(" ");
    for (BsonDocument document : documents) {
      BsonDocument copy = new BsonDocument();
      copy.putAll(document);
      copy.keySet().removeAll(Set.of("lsid", "$db", "ordered", "writeConcern"));
      all.add(copy.toJson());
    }
    return all.toString();
  }

  private static byte[] reply(int request, ByteBuffer document) {
    ByteBuffer reply = ByteBuffer.allocate(21 + document.remaining());
    reply.order(ByteOrder.LITTLE_ENDIAN).putInt(reply.capacity()).putInt(0).putInt(request);
    return reply.putInt(OP_MSG).putInt(0).put((byte) 0).put(document).array();
  }
}
