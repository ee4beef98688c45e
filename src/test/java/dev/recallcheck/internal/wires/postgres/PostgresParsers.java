package dev.recallcheck.internal.wires.postgres;

import static dev.recallcheck.internal.gate.WireParsers.answer;
import static dev.recallcheck.internal.gate.WireParsers.describe;
import static dev.recallcheck.internal.gate.WireParsers.parser;
import static dev.recallcheck.internal.wires.postgres.PostgresMessage.of;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.fuzz.Parser;
import dev.recallcheck.internal.gate.Codec;
import dev.recallcheck.internal.gate.GatedWire;
import dev.recallcheck.internal.gate.Input;
import dev.recallcheck.internal.gate.Problems;
import dev.recallcheck.internal.gate.WireParsers.Reader;
import java.io.IOException;
import java.util.List;
import java.util.Set;

/** The readers of PostgreSQL's protocol and of its SQL, for the fuzzer. */
public final class PostgresParsers {
  private static final List<String> WORDS =
      List.of("\0", "\0\0\0\4", "\377\377\377\377", "S", "E", "Q", "B", "D", "Z", "H", "c");
  private static final byte[] NO_VALUES = {0, 0};
  private static final byte[] ONE_VALUE = {0, 1};

  private PostgresParsers() {}

  private record Idle() implements PostgresWire.Backends, PostgresWire.Borrower {
    @Override
    public boolean waitsForLock(int backend) {
      return false;
    }

    @Override
    public void end(int backend) {}

    @Override
    public Login login() {
      return new Login("u", "", "d");
    }

    @Override
    public void claim(Set<String> names) {}

    @Override
    public void denied(String problem) {}
  }

  public static List<Parser> all() {
    PostgresMessage bind = of('B', "", "s", NO_VALUES, ONE_VALUE, 2, new byte[] {'a', 'b'});
    PostgresMessage execute = of('E', "", 0);
    PostgresMessage ready = of('Z', (Object) new byte[] {'T'});
    return List.of(
        parser(
            "PostgreSQL requests",
            List.of(
                bytes(of('Q', "BEGIN; DELETE FROM t WHERE a < now()"), of('Q', "COMMIT"), of('X')),
                bytes(of('P', "s", "SELECT $1 FROM t", NO_VALUES), bind, execute, of('S')),
                bytes(bind, of('D', "P"), execute, bind, execute, of('H'), of('C', "Ss"), of('S')),
                bytes(of('F', 7), of('d', "x"), of('c'), of('Q', "DO 'DROP ROLE a'"))),
            WORDS,
            PostgresParsers::requests),
        parser(
            "PostgreSQL replies",
            List.of(
                bytes(of('1'), of('D', ONE_VALUE, 1, new byte[] {1}), of('C', "SELECT 1"), ready),
                bytes(of('N', "Mnote", ""), PostgresMessage.error("ERROR", "40001", "no"), ready)),
            WORDS,
            fenced -> in -> reply(codec(fenced), in)),
        new Parser(
            "SQL",
            List.of(
                "SELECT E'a\\'', 'b''', \"c\"\"\", $1, 1.5e3 FROM s.t /* /* */ */ FOR UPDATE -- d",
                "CREATE FUNCTION f() AS $b$ SELECT pg_catalog.now(), $$x$$ $b$; DO 'current_date'",
                "WITH a AS (INSERT INTO t VALUES (1, 2), (3, 4)) TABLE a; GRANT a TO b"),
            List.of("'", "\"", "$$", "$b$", "/*", "*/", "--", "\\", ";", "(", ".", "now()", "$0"),
            (input, random) -> {
              byte[] query = of('Q', input).encode();
              assertThat(requests(random.nextBoolean()).next(new Input(query))).isNotNull();
              List<SqlToken> tokens = SqlToken.in(input + "\n;");
              assertThat(tokens).allMatch(token -> token.end() <= input.length() + 2);
              // Else a quote or a comment was left open.
              return !tokens.isEmpty() && tokens.get(tokens.size() - 1).start() > input.length();
            }));
  }

  private static String bytes(PostgresMessage... messages) {
    return new String(PostgresMessage.encode(List.of(messages)), ISO_8859_1);
  }

  private static Codec codec(boolean fenced) {
    GatedWire wire = new PostgresWire(new Idle(), fenced ? new Idle() : null);
    return wire.codec(1, () -> 0, new Problems(stop -> {}));
  }

  private static Reader requests(boolean fenced) {
    Codec codec = codec(fenced);
    return in -> describe(codec.readRequest(in));
  }

  private static Object reply(Codec codec, Input in) throws IOException {
    Codec.Received request = codec.readRequest(new Input(of('Q', "TABLE t").encode()));
    codec.readReply(in, request.handling().note());
    return answer(request.move(), in);
  }
}
