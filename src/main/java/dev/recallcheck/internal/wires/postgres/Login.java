package dev.recallcheck.internal.wires.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.ongres.scram.client.ScramClient;
import com.ongres.scram.common.exception.ScramException;
import dev.recallcheck.internal.gate.Codec.Peer;
import dev.recallcheck.internal.gate.FramingException;
import java.io.IOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Who logs in to a server, and to which database.
 *
 * @param password empty if there is none
 */
public record Login(String user, String password, String database) {
  static final int VERSION_3 = 3 << 16;

  private static final int ACCEPTED = 0;
  private static final int CLEAR_TEXT = 3;
  private static final int MD5 = 5;
  private static final int SASL = 10;
  private static final int SASL_CONTINUE = 11;
  private static final int SASL_FINAL = 12;

  private static final String SCRAM = "SCRAM-SHA-256";

  /**
   * Starts a session.
   *
   * @param settings those of a startup message, whose user and database are replaced
   * @return what a client that needs no password is told, up to the go-ahead or an error
   */
  List<PostgresMessage> start(Peer server, int version, Map<String, String> settings)
      throws IOException {
    server.send(startup(version, settings));
    List<PostgresMessage> told = new ArrayList<>();
    while (true) {
      PostgresMessage message = next(server);
      if (message.type() == PostgresMessage.AUTHENTICATION
          && message.fields().int32() != ACCEPTED) {
        prove(server, message.fields());
        continue;
      }
      told.add(message);
      if (message.type() == PostgresMessage.READY || message.type() == PostgresMessage.ERROR) {
        return told;
      }
    }
  }

  private byte[] startup(int version, Map<String, String> settings) {
    Map<String, String> all = new LinkedHashMap<>(settings);
    all.put("user", PostgresMessage.asBytes(user));
    all.put("database", PostgresMessage.asBytes(database));
    List<Object> parts = new ArrayList<>(List.of(version));
    all.forEach((name, value) -> parts.addAll(List.of(name, value)));
    parts.add("");
    return untyped(parts.toArray());
  }

  /** The first message on a connection has no type. */
  static byte[] untyped(Object... parts) {
    byte[] typed = PostgresMessage.of('\0', parts).encode();
    return Arrays.copyOfRange(typed, 1, typed.length);
  }

  private static PostgresMessage next(Peer server) throws IOException {
    server.input().forget();
    return PostgresMessage.read(server.input());
  }

  private void prove(Peer server, MessageFields request) throws IOException {
    int method = request.int32();
    if (password.isEmpty()) {
      throw new PostgresError("", "it needs a password, as in postgresql://user:password@host");
    }
    switch (method) {
      case CLEAR_TEXT -> answer(server, PostgresMessage.asBytes(password));
      case MD5 -> {
        String stored = md5(password.getBytes(UTF_8), user.getBytes(UTF_8));
        answer(server, "md5" + md5(stored.getBytes(UTF_8), request.rest()));
      }
      case SASL -> scram(server);
      default -> throw new PostgresError("", "it asks for another login than by password");
    }
  }

  private static String md5(byte[] first, byte[] second) throws IOException {
    try {
      MessageDigest digest = MessageDigest.getInstance("MD5");
      digest.update(first);
      return HexFormat.of().formatHex(digest.digest(second));
    } catch (NoSuchAlgorithmException e) {
      throw new IOException("this JVM has no MD5", e);
    }
  }

  private void scram(Peer server) throws IOException {
    try {
      ScramClient client =
          ScramClient.builder()
              .advertisedMechanisms(List.of(SCRAM))
              .username("*")
              .password(password.toCharArray())
              .build();
      byte[] first = client.clientFirstMessage().toString().getBytes(UTF_8);
      answer(server, SCRAM, first.length, first);
      client.serverFirstMessage(challenge(server, SASL_CONTINUE));
      answer(server, (Object) client.clientFinalMessage().toString().getBytes(UTF_8));
      client.serverFinalMessage(challenge(server, SASL_FINAL));
    } catch (ScramException | IllegalArgumentException e) {
      // Its message could quote a part of the password.
      throw new PostgresError("", "the login by " + SCRAM + " failed");
    }
  }

  private static String challenge(Peer server, int expected) throws IOException {
    PostgresMessage message = next(server);
    MessageFields fields = message.fields();
    if (message.type() == PostgresMessage.ERROR) {
      throw new PostgresError(message);
    }
    if (message.type() != PostgresMessage.AUTHENTICATION || fields.int32() != expected) {
      throw new FramingException("a message that has no place in a login");
    }
    return new String(fields.rest(), UTF_8);
  }

  private static void answer(Peer server, Object... parts) throws IOException {
    server.send(PostgresMessage.of(PostgresMessage.PASSWORD, parts).encode());
  }

  /** Leaves out the password. */
  @Override
  public String toString() {
    return user + " on " + database;
  }
}
