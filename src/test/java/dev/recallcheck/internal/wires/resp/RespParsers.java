package dev.recallcheck.internal.wires.resp;

import static dev.recallcheck.internal.gate.WireParsers.answer;
import static dev.recallcheck.internal.gate.WireParsers.describe;
import static dev.recallcheck.internal.gate.WireParsers.lines;
import static dev.recallcheck.internal.gate.WireParsers.parser;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.fuzz.Parser;
import dev.recallcheck.internal.gate.Codec;
import dev.recallcheck.internal.gate.Input;
import dev.recallcheck.internal.gate.Problems;
import dev.recallcheck.internal.gate.WireParsers.Reader;
import java.io.IOException;
import java.util.List;

/** The readers of Redis's protocol, for the fuzzer. */
public final class RespParsers {
  private static final List<String> RESP_WORDS =
      lines("~", "\n", "*", "$", "?", "|1~", "*1~", "\"", "'", "\\x", "EXEC", "MULTI", "PXAT", " ");

  private RespParsers() {}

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
            RespParsers::commands),
        parser(
            "RESP replies",
            lines(
                "+OK~-ERR no~:0~$-1~*-1~$4~a~b~",
                "%1~+k~*2~:1~_~#f~,1.5~(123~!3~ERR~=7~txt:abc~",
                ">2~+a~+b~|1~+ttl~:3~+value~",
                "$?~;2~ab~;1~c~;0~*?~:1~*0~.~"),
            RESP_WORDS,
            fenced -> RespParsers::respReply));
  }

  private static Reader commands(boolean fenced) {
    RespWire wire = fenced ? new RespWire(2, command -> null) : new RespWire();
    Codec codec = wire.codec(1, () -> 1500, new Problems(stop -> {}));
    return in -> {
      Codec.Received request = codec.readRequest(in);
      byte[] encoded = CommandReader.read(new Input(in.frame())).encode();
      assertThat(CommandReader.read(new Input(encoded)).encode()).isEqualTo(encoded);
      return describe(request);
    };
  }

  private static Object respReply(Input in) throws IOException {
    char type = RespValue.skip(in);
    assertThat(RespValue.of(in.frame()).type()).isEqualTo(type);
    return answer(new RespExchange(Command.of("GET", "k"), List.of(), null), in);
  }
}
