package dev.recallcheck.internal.wires.postgres;

import dev.recallcheck.internal.gate.Codec.Peer;
import dev.recallcheck.internal.gate.FramingException;
import dev.recallcheck.internal.gate.Problems;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * The start of a connection. The layer is asked for no password, since the gate logs in for it.
 *
 * @param borrowed null if the server is our own, where a layer may be whoever it says
 */
record Greeting(Peer client, Peer server, @Nullable Login borrowed, Problems problems) {
  private static final int CANCEL_REQUEST = 80_877_102;
  private static final int GSS_REQUEST = 80_877_104;

  private static final String TOO_MANY_CONNECTIONS = "53300";

  private static final String NO_TLS =
      "the layer demands TLS, which the gate does not offer; let it connect with sslmode=disable";

  /** The number of the session's backend; empty if no session has begun. */
  OptionalInt settle() throws IOException {
    try {
      MessageFields startup = startup();
      return startup == null ? OptionalInt.empty() : begin(startup.int32(), startup);
    } catch (PostgresError e) {
      problems.stop("the gate could not log in: " + e.getMessage());
      return OptionalInt.empty();
    }
  }

  /** The first message that is no request for encryption; null if the client leaves before one. */
  private @Nullable MessageFields startup() throws IOException {
    boolean askedForTls = false;
    try {
      while (client.input().begin()) {
        if (client.input().beginsTls()) {
          askedForTls = true;
          break;
        }
        if (client.input().peek() != 0) {
          throw new FramingException("bytes that start no connection to PostgreSQL");
        }
        byte[] body = PostgresMessage.readBody(client.input());
        int code = new MessageFields(body).int32();
        if (!PostgresClient.asksForTls(code) && code != GSS_REQUEST) {
          askedForTls = false;
          return new MessageFields(body);
        }
        askedForTls = PostgresClient.asksForTls(code);
        client.send(new byte[] {'N'});
      }
    } catch (FramingException e) {
      refuse("the layer sent " + e.getMessage());
    } finally {
      if (askedForTls) {
        problems.report(NO_TLS);
      }
    }
    return null;
  }

  private OptionalInt begin(int version, MessageFields fields) throws IOException {
    if (version == CANCEL_REQUEST) {
      server.send(Login.untyped(version, fields.rest()));
      // The server closes the connection once it has acted.
      server.input().begin();
      return OptionalInt.empty();
    }
    Map<String, String> settings = new LinkedHashMap<>();
    for (String name = fields.string(); !name.isEmpty(); name = fields.string()) {
      settings.put(name, fields.string());
    }
    String user = PostgresMessage.asText(settings.getOrDefault("user", ""));
    String database = PostgresMessage.asText(settings.getOrDefault("database", ""));
    if (version >>> 16 != Login.VERSION_3 >>> 16) {
      return refuse("the layer speaks another protocol than PostgreSQL's version 3");
    }
    if (settings.containsKey("replication")) {
      return refuse("the gate refused a connection for replication");
    }
    if (borrowed != null && !(database.isEmpty() || database.equals(borrowed.database()))) {
      return refuse("the gate refused a connection to another database, " + database);
    }
    Login login = borrowed != null ? borrowed : new Login(user, "", database);
    return relay(login.start(server, version, settings));
  }

  private OptionalInt relay(List<PostgresMessage> told) throws IOException {
    int backend = 0;
    PostgresMessage last = told.get(told.size() - 1);
    for (PostgresMessage message : told) {
      backend = message.type() == PostgresMessage.BACKEND_KEY ? message.fields().int32() : backend;
    }
    if (last.type() == PostgresMessage.ERROR && last.code().equals(TOO_MANY_CONNECTIONS)) {
      throw new PostgresError(last);
    }
    client.send(PostgresMessage.encode(told));
    return last.type() == PostgresMessage.READY ? OptionalInt.of(backend) : OptionalInt.empty();
  }

  private OptionalInt refuse(String problem) throws IOException {
    problems.report(problem);
    client.send(PostgresCodec.lastWords(problem));
    return OptionalInt.empty();
  }
}
