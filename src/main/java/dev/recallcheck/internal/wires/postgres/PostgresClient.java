package dev.recallcheck.internal.wires.postgres;

import dev.recallcheck.internal.gate.Codec.Peer;
import dev.recallcheck.internal.gate.Input;
import java.io.Closeable;
import java.io.IOException;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A session for RecallCheck's own statements. The gate must speak the protocol and log in anyway,
 * and so a check needs no driver, and leaves the choice of one to the layer.
 */
public final class PostgresClient implements Closeable {
  private static final int TLS_REQUEST = 80_877_103;

  /** No object of a layer's may take the place of one that our statements name. */
  private static final Map<String, String> SETTINGS =
      Map.of(
          "application_name", "recallcheck",
          "client_encoding", "UTF8",
          "search_path", "pg_catalog",
          "standard_conforming_strings", "on",
          "default_transaction_isolation", "read committed");

  private final Socket socket;
  private final Peer server;

  /** Logs in on a new connection. */
  public PostgresClient(Socket socket, Login login) throws IOException {
    this.socket = socket;
    this.server = new Peer(new Input(socket), socket.getOutputStream()::write);
    rows(login.start(server, Login.VERSION_3, SETTINGS));
  }

  /** Has the server of a new connection expect a TLS handshake. */
  public static void askForTls(Socket socket) throws IOException {
    socket.getOutputStream().write(Login.untyped(TLS_REQUEST));
    if (socket.getInputStream().read() != 'S') {
      throw new IOException("it does not offer TLS");
    }
  }

  static boolean asksForTls(int code) {
    return code == TLS_REQUEST;
  }

  /** Runs statements in one transaction, and gives all their rows. A null is an empty text. */
  public List<List<String>> query(String sql) throws IOException {
    server.send(PostgresMessage.of(PostgresMessage.QUERY, PostgresMessage.asBytes(sql)).encode());
    List<PostgresMessage> reply = new ArrayList<>();
    PostgresMessage message;
    do {
      server.input().forget();
      message = PostgresMessage.read(server.input());
      if (message.isFatal()) {
        throw new IOException(message.errorText());
      }
      reply.add(message);
    } while (message.type() != PostgresMessage.READY);
    return rows(reply);
  }

  private static List<List<String>> rows(List<PostgresMessage> reply) throws PostgresError {
    List<List<String>> rows = new ArrayList<>();
    for (PostgresMessage message : reply) {
      if (message.type() == PostgresMessage.ERROR) {
        throw new PostgresError(message);
      }
      if (message.type() == PostgresMessage.ROW) {
        rows.add(
            message.fields().values().stream()
                .map(value -> value == null ? "" : PostgresMessage.asText(value))
                .toList());
      }
    }
    return rows;
  }

  @Override
  public void close() throws IOException {
    try (socket) {
      server.send(PostgresMessage.of(PostgresMessage.TERMINATE).encode());
    }
  }
}
