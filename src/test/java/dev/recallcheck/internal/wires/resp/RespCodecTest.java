package dev.recallcheck.internal.wires.resp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recallcheck.fuzz.Fuzzer;
import dev.recallcheck.internal.gate.FramingException;
import dev.recallcheck.internal.gate.Input;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RespCodecTest {

  /** Hands over one byte at a time, so that every frame is split in every place. */
  private static Input trickle(String text) {
    return new Input(Fuzzer.inPieces(text, 1, new Random(1)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "+OK/",
        "-ERR no/",
        ":-7/",
        "$-1/",
        "*-1/",
        "$0//",
        "$4/a/b/",
        "*0/",
        "_/",
        "#t/",
        ",1.5/",
        "(12345678901234567890/",
        "!3/ERR/",
        "=7/txt:abc/",
        "%1/+k/*1/:1/",
        "~2/:1/:2/",
        ">2/+a/+b/",
        "|1/+ttl/:3/+value/",
        "*1/|1/+a/+b/:1/",
        "$?/;2/ab/;1/c/;0/",
        "*?/:1/:2/./"
      })
  void everyRespTypeIsFramedExactly(String spelled) throws IOException {
    String frame = spelled.replace("/", "\r\n");
    Input in = trickle(frame + "+next\r\n");
    in.begin();
    RespValue.skip(in);
    assertThat(new String(in.frame(), ISO_8859_1)).isEqualTo(frame);
    assertThat(in.line()).isEqualTo("+next");
  }

  @Test
  void randomBinaryCommandsSurviveEncodingAndReading() throws IOException {
    Random random = new Random(1);
    List<String> frames = new ArrayList<>();
    for (int i = 0; i < 200; i++) {
      byte[] value = new byte[random.nextInt(1 << random.nextInt(15))];
      random.nextBytes(value);
      frames.add(new String(Command.of("SET", i, value).encode(), ISO_8859_1));
    }
    Input in = new Input(new ByteArrayInputStream(String.join("", frames).getBytes(ISO_8859_1)));
    for (String frame : frames) {
      in.begin();
      assertThat(new String(CommandReader.read(in).encode(), ISO_8859_1)).isEqualTo(frame);
    }
    assertThat(in.begin()).isFalse();
  }

  @Test
  void inlineCommandsAreUnquotedAsRedisDoesIt() throws IOException {
    Command command = CommandReader.read(trickle(" set \"a\\x41\\n b\" 'c\\'\\n' \"\"\n"));
    assertThat(command.encode()).isEqualTo(Command.of("set", "aA\n b", "c'\\n", "").encode());
  }

  @Test
  void aLongQuotedWordIsReadWhole() throws IOException {
    Input in = new Input(("echo \"" + "a\\$".repeat(200_000) + "\"\n").getBytes(ISO_8859_1));

    assertThat(CommandReader.read(in).text(1)).isEqualTo("a$".repeat(200_000));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"get \"a/", "get \"a\\\"/", "get 'a'b/", "*x/", "*1/:1/", "*1/$1/ab/", "*1/$-2/"})
  void aMalformedCommandIsAFramingError(String spelled) {
    assertThatThrownBy(() -> CommandReader.read(trickle(spelled.replace("/", "\r\n"))))
        .isInstanceOf(FramingException.class);
  }

  @Test
  void sizeAndDepthAreLimited() {
    assertThatThrownBy(() -> RespValue.skip(trickle("$999999999999\r\n")))
        .hasMessageContaining("64 MB");
    assertThatThrownBy(() -> RespValue.skip(trickle("*1\r\n".repeat(5000))))
        .hasMessageContaining("nested");
    assertThatThrownBy(() -> RespValue.skip(trickle("*2000000\r\n$60000000\r\n")))
        .isInstanceOf(EOFException.class);
  }

  @Test
  void linesAndValuesAreLimited() {
    assertThatThrownBy(() -> CommandReader.read(trickle("a".repeat((1 << 20) + 2))))
        .hasMessageContaining("a line of more than 1 MB");
    assertThatThrownBy(() -> CommandReader.read(trickle("*2000001\r\n")))
        .hasMessageContaining("2 million values");
    assertThatThrownBy(() -> RespValue.skip(trickle("*1500000\r\n".repeat(2))))
        .hasMessageContaining("2 million values");
  }

  @ParameterizedTest
  @CsvSource({
    "EXPIREAT k 10 NX, PEXPIREAT k 8500 NX",
    "pexpireat k 10000, PEXPIREAT k 8500",
    "PEXPIREAT k 7, PEXPIREAT k 1",
    "SET k EXAT exat 10, SET k EXAT PXAT 8500",
    "SET k v IFEQ PXAT PXAT 10000, SET k v IFEQ PXAT PXAT 8500",
    "SET k v EX 10, SET k v EX 10",
    "SET k v EXAT soon, SET k v EXAT soon",
    "SET k v EXAT 9223372036854775807, SET k v EXAT 9223372036854775807",
    "GETEX k PXAT 10000, GETEX k PXAT 8500",
    "HGETEX k EXAT 10 FIELDS 1 f, HGETEX k PXAT 8500 FIELDS 1 f",
    "HSETEX k FIELDS 1 EXAT 10, HSETEX k FIELDS 1 EXAT 10",
    "HEXPIREAT k 10 FIELDS 1 f, HPEXPIREAT k 8500 FIELDS 1 f",
    "MSETEX 1 EXAT 5 NX EXAT 10, MSETEX 1 EXAT 5 NX PXAT 8500",
    "RESTORE k 10000 v ABSTTL, RESTORE k 8500 v ABSTTL",
    "RESTORE k 0 v ABSTTL, RESTORE k 0 v ABSTTL",
    "RESTORE k 10000 ABSTTL, RESTORE k 10000 ABSTTL"
  })
  void onlyAbsoluteExpiriesAreShifted(String sent, String forwarded) throws IOException {
    Command shifted = Expiries.shift(CommandReader.read(trickle(sent + "\n")), 1500);
    assertThat(shifted.encode()).isEqualTo(CommandReader.read(trickle(forwarded + "\n")).encode());
  }
}
