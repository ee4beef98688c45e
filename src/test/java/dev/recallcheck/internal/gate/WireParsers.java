package dev.recallcheck.internal.gate;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.fuzz.Fuzzer;
import dev.recallcheck.fuzz.Parser;
import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The gate's parsers, for the fuzzer. In the seeds, ~ ends a line. */
public final class WireParsers {
  private static final String REFUSED = "refused: ";
  private static final String COLLECTIONS = "/api/v2/tenants/t/databases/d/collections";
  private static final List<String> RESP_WORDS =
      lines("~", "\n", "*", "$", "?", "|1~", "*1~", "\"", "'", "\\x", "EXEC", "MULTI", "PXAT", " ");
  private static final List<String> HTTP_WORDS =
      lines("~", "\n", ":", ",", ";", " ", "/", "?", "HEAD", "chunked", "Content-Length: 3~");

  private WireParsers() {}

  /** Reads one frame, checks it, and tells what the gate made of it. */
  private interface Reader {
    Object next(Input in) throws IOException;
  }

  public static List<Parser> all() {
    return List.of(
        parser(
            "RESP commands",
            lines(
                "*3~$3~SET~$1~k~$4~a~b~*2~$3~GET~$1~k~",
                "set \"a\\x41\\n b\" 'c\\'' PXAT 10000 NX~~*0~expireat k 10~",
                "WATCH k~MULTI~RPUSH k a~HSETEX k EXAT 9 FIELDS 1 f v~EXEC~",
                "HELLO 3 AUTH u p~CLIENT REPLY SKIP~SELECT 2~SUBSCRIBE c~RESET~",
                "EVAL \"return 1\" 1 k~SCRIPT LOAD x~FLUSHALL ASYNC~COPY a b DB 2~INFO keyspace~",
                "MSETEX 1 k v EXAT 10~RESTORE k 10000 v ABSTTL~XREAD COUNT 1 STREAMS s 0~DEL a b~"),
            RESP_WORDS,
            WireParsers::commands),
        parser(
            "RESP replies",
            lines(
                "+OK~-ERR no~:0~$-1~*-1~$4~a~b~",
                "%1~+k~*2~:1~_~#f~,1.5~(123~!3~ERR~=7~txt:abc~",
                ">2~+a~+b~|1~+ttl~:3~+value~",
                "$?~;2~ab~;1~c~;0~*?~:1~*0~.~"),
            RESP_WORDS,
            fenced -> WireParsers::respReply),
        parser(
            "HTTP requests",
            lines(
                "GET /api/v2/heartbeat HTTP/1.1~Host: h~~HEAD /a?b=1 HTTP/1.0~Connection: close~~",
                "POST " + COLLECTIONS + " HTTP/1.1~Content-Length: 18~~{\"embeddings\":[1]}",
                "PUT " + COLLECTIONS + "/c/add HTTP/1.1~Expect: 100-continue~Content-Length: 2~~{}",
                "POST /a HTTP/1.1~Transfer-Encoding: chunked~~1;x=y~h~2~ey~0~Trailer: 1~~"),
            HTTP_WORDS,
            WireParsers::requests),
        parser(
            "HTTP replies",
            lines(
                "HTTP/1.1 100 Continue~~HTTP/1.1 200 OK~Content-Length: 18~~{\"embeddings\":[1]}",
                "HTTP/1.1 409 Conflict~Transfer-Encoding: chunked~~1;x=y~h~1~i~0~Trailer: 1~~",
                "HTTP/1.1 204~~HTTP/1.0 200 OK~Server: s~~until the end",
                // A reason in UTF-8 may have the byte that Java takes for a line end.
                "HTTP/1.1 200 \u00c3\u0085ter~Content-Length: 0~~"),
            HTTP_WORDS,
            fenced -> WireParsers::httpReply));
  }

  private static List<String> lines(String... texts) {
    return Stream.of(texts).map(text -> text.replace("~", "\r\n")).toList();
  }

  private static Parser parser(
      String name, List<String> seeds, List<String> words, Function<Boolean, Reader> connection) {
    return new Parser(
        name,
        seeds,
        words,
        (input, random) -> {
          boolean fenced = random.nextBoolean();
          List<String> whole = read(input, Integer.MAX_VALUE, connection.apply(fenced), random);
          assertThat(read(input, 1 << random.nextInt(5), connection.apply(fenced), random))
              .as("however the bytes are split")
              .isEqualTo(whole);
          return whole.stream().noneMatch(event -> event.startsWith(REFUSED));
        });
  }

  private static List<String> read(String input, int piece, Reader reader, Random random)
      throws IOException {
    Input in = new Input(Fuzzer.inPieces(input, piece, random));
    List<String> events = new ArrayList<>();
    StringBuilder frames = new StringBuilder();
    try {
      while (in.begin()) {
        Object meaning = reader.next(in);
        frames.append(text(in.frame()));
        events.add(frames.length() + " " + meaning);
      }
      assertThat(frames.toString()).as("the frames together").isEqualTo(input);
    } catch (FramingException | EOFException e) {
      events.add(REFUSED + e.getMessage());
    }
    return events;
  }

  private static Reader commands(boolean fenced) {
    RedisFence fence = fenced ? new RedisFence(new Fence.RedisDatabase(2, command -> null)) : null;
    Dialect dialect = new RespDialect(fence, () -> 1500, new Meter());
    return in -> {
      Dialect.Request request = dialect.readRequest(in);
      byte[] encoded = CommandReader.read(new Input(in.frame())).encode();
      assertThat(CommandReader.read(new Input(encoded)).encode()).isEqualTo(encoded);
      return describe(request);
    };
  }

  private static Reader requests(boolean fenced) {
    ChromaFence fence =
        new ChromaFence(new Fence.ChromaDatabase("t", "d", Map.of(), name -> true), new Meter());
    Dialect dialect =
        new HttpDialect(
            (call, body) -> {
              Relay relay =
                  call.forward(call.target(), call.head(), body, UnaryOperator.identity());
              assertForwardedWhole(call, body, new Input(relay.request()));
              return fenced ? fence.relay(call, body) : relay;
            },
            null,
            1);
    return in -> describe(dialect.readRequest(in));
  }

  private static void assertForwardedWhole(HttpCall call, byte[] body, Input forwarded) {
    try {
      HttpCall again = HttpCall.read(forwarded);
      assertThat(again.head().line()).isEqualTo(call.head().line());
      assertThat(again.head().readBody(forwarded)).isEqualTo(body);
      assertThat(forwarded.begin()).as("bytes after the request").isFalse();
    } catch (IOException e) {
      throw new AssertionError("the gate cannot read what it forwards", e);
    }
  }

  private static Object respReply(Input in) throws IOException {
    char type = RespValue.skip(in);
    assertThat(RespValue.of(in.frame()).type()).isEqualTo(type);
    return answer(new RespMove(Command.of("GET", "k"), List.of(), Relay.answer(new byte[0])), in);
  }

  private static Object httpReply(Input in) throws IOException {
    assertThat(HttpReply.read(in, false)).isEqualTo(HttpReply.of(in.frame(), false));
    HttpCall call = new HttpCall("GET", "/", "HTTP/1.1", new HttpHead("", List.of()));
    Input again = new Input(in.frame());
    HttpAnswer passed =
        new HttpAnswer(again, call, HttpHead.read(again.line(), again), text -> text);
    passed.gather(Long.MAX_VALUE);
    assertThat(HttpReply.of(passed.message(), false)).isEqualTo(HttpReply.of(in.frame(), false));
    return answer(new HttpMove(call, new byte[0]), in);
  }

  private static Object answer(Move move, Input in) {
    move.answer(in.frame());
    return Arrays.asList(move.reply(), move.declined(), move.replyHash());
  }

  private static Object describe(Dialect.Request request) {
    if (request == null) {
      return "ignored";
    }
    Relay relay = request.relay();
    String sent = text(relay.isLocal() ? relay.localReply() : relay.request());
    Move move = request.move();
    return move == null
        ? sent
        : List.of(
            sent,
            move.request(),
            move.payload(),
            Arrays.toString(move.key()),
            move.commutesWith(move));
  }

  private static String text(byte[] bytes) {
    return new String(bytes, ISO_8859_1);
  }
}
