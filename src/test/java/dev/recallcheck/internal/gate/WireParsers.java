package dev.recallcheck.internal.gate;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.fuzz.Fuzzer;
import dev.recallcheck.fuzz.Parser;
import dev.recallcheck.internal.wires.http.HttpParsers;
import dev.recallcheck.internal.wires.postgres.PostgresParsers;
import dev.recallcheck.internal.wires.resp.RespParsers;
import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;

/** The gate's parsers, for the fuzzer. In the seeds, ~ ends a line. */
public final class WireParsers {
  private static final String REFUSED = "refused: ";

  private WireParsers() {}

  /** Reads one frame, checks it, and tells what the gate made of it. */
  public interface Reader {
    Object next(Input in) throws IOException;
  }

  public static List<Parser> all() {
    return Stream.of(RespParsers.all(), HttpParsers.all(), PostgresParsers.all())
        .flatMap(List::stream)
        .toList();
  }

  public static List<String> lines(String... texts) {
    return Stream.of(texts).map(text -> text.replace("~", "\r\n")).toList();
  }

  public static Parser parser(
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

  public static Object answer(GatedExchange move, Input in) {
    move.answer(in.frame());
    return Arrays.asList(move.reply(), move.ending(), move.replyHash());
  }

  public static Object describe(Codec.Received request) {
    if (request == null) {
      return "ignored";
    }
    Handling handling = request.handling();
    String sent = text(handling.isLocal() ? handling.localReply() : handling.request());
    GatedExchange move = request.move();
    return move == null
        ? sent
        : List.of(
            sent,
            move.request(),
            move.values(),
            move.keys(),
            move.action(),
            move.meaning(),
            move.commutesWith(move));
  }

  private static String text(byte[] bytes) {
    return new String(bytes, ISO_8859_1);
  }
}
