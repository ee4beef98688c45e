package dev.recallcheck.spi;

import static dev.recallcheck.RecallAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recallcheck.Check;
import dev.recallcheck.RecallCheck;
import dev.recallcheck.Result;
import dev.recallcheck.Server;
import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A user's arbitraries, and the contract's input. */
class SuppliedValuesTest {
  private static final String UUIDS = "[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}";

  @TempDir Path reports;

  private static final class BadInput extends Exception {
    private static final long serialVersionUID = 1L;
  }

  private interface Edit {
    Message of(String user, Message given) throws Exception;
  }

  private Check<ConversationMemory> storing(Edit edit) {
    return limited(
        RecallCheck.conversation(
            context ->
                new HeapStore.Chat(context) {
                  @Override
                  public Set<Feature> features() {
                    return Set.of(Feature.STRING_METADATA);
                  }

                  @Override
                  public Set<Class<? extends Exception>> rejections() {
                    return Set.of(BadInput.class);
                  }

                  @Override
                  public synchronized void append(String user, String session, List<Message> added)
                      throws Exception {
                    List<Message> edited = new ArrayList<>();
                    for (Message each : added) {
                      edited.add(edit.of(user, each));
                    }
                    super.append(user, session, edited);
                  }
                }));
  }

  private <A extends Adapter> Check<A> limited(Check<A> check) {
    return check
        .on(Server.none())
        .seed(1)
        .scenarios(60)
        .stopAtFirstFinding()
        .reportsIn(reports.toString());
  }

  private static Message refusing(boolean bad, Message given) throws BadInput {
    if (bad) {
      throw new BadInput();
    }
    return given;
  }

  @Test
  void aCorrectLayerHasAWitnessOfEachArbitrary() {
    assertThat(
            storing((user, given) -> given)
                .users(Arbitraries.strings().alpha().ofLength(8))
                .sessions(Arbitraries.of("a", "b"))
                .texts(Arbitraries.integers().flatMap(n -> Arbitraries.of("%s " + n, "only " + n)))
                .metadata(
                    Arbitraries.maps(Arbitraries.of("x", "y"), Arbitraries.integers()).ofMaxSize(2))
                .run())
        .holds()
        .hasEvidenceOf(
            "arbitrary-users", "arbitrary-sessions", "arbitrary-texts", "arbitrary-metadata");
  }

  @Test
  void anIdShrinksAsItsArbitraryDoes() {
    Edit losing = (user, given) -> user.matches("team-\\d{3,}") ? Message.of("gone") : given;

    assertThat(
            storing(losing)
                .users(Arbitraries.integers().greaterOrEqual(0).map(n -> "team-" + n))
                .run())
        .hasOnlyFinding("corruption")
        .withText("append(\"team-100\", s1");
  }

  @Test
  void aTextAndAMapShrinkAsTheirArbitrariesDo() {
    Edit hashes = (user, given) -> given.withContent(given.content().replaceAll("#{5,}", "#"));
    Edit prices =
        (user, given) ->
            given.metadata().get("price") instanceof Long n && n > 99
                ? given.withMetadata(Map.of())
                : given;

    assertThat(
            storing(hashes)
                .texts(
                    Arbitraries.strings()
                        .withChars('#')
                        .ofMinLength(20)
                        .map(s -> "%s " + s.substring(18)))
                .run())
        .hasOnlyFinding("corruption")
        .withText("\"m1 #####\")");
    assertThat(
            storing(prices)
                .named("prices")
                .metadata(Arbitraries.integers().map(n -> Map.of("price", n)))
                .run())
        .hasOnlyFinding("corruption")
        .withText("{price: 100}");
  }

  @Test
  void anArbitraryThatThrowsOrDoesNotApplyIsNamed() {
    assertThatThrownBy(
            storing((user, given) -> given)
                    .users(Arbitraries.of("a", "").map(id -> id.substring(1)))
                ::run)
        .hasMessageContaining("the arbitrary for users threw");
    assertThatThrownBy(storing((user, given) -> given).agents(Arbitraries.just("a"))::run)
        .hasMessageContaining("agents, which the calls of this layer do not have");
  }

  @Test
  void theLayersOwnExceptionRefusesUnusualInputButNoPlainOne() {
    assertThat(storing((user, given) -> refusing(user.contains(" "), given)).run()).holds();
    assertThat(storing((user, given) -> refusing(user.equals("bob"), given)).run())
        .hasOnlyFinding("error")
        .withText("refused plain input: BadInput");
  }

  @Test
  void aLayerIsGivenOnlyWhatItsContractAccepts() {
    Edit strict =
        (user, given) -> {
          assertThat(user).matches(UUIDS);
          assertThat(given.content()).hasSizeLessThanOrEqualTo(100);
          assertThat(given.metadata()).doesNotContainKeys("id", "a");
          return given;
        };
    String input =
        "input: {users: {pattern: '" + UUIDS + "'}, texts: {length: 100}, reservedKeys: [id, a]}";

    Result result = storing(strict).contractText("memory: conversation\n" + input).run();

    assertThat(result).holds().hasEvidenceOf("isolation");
    assertThat(result.notExercised()).contains("other input (the contract rules it out)");
  }

  @Test
  void recordsComeBackUnderTheirOwnIds() {
    Adapter.Factory<HeapStore.Records> numeric =
        context ->
            new HeapStore.Records(context) {
              @Override
              public synchronized String put(Caller caller, MemoryRecord record) {
                return super.put(
                    caller, record.withId(String.valueOf(Long.parseLong(record.id()))));
              }
            };

    assertThat(
            limited(RecallCheck.longTerm(numeric))
                .contractText(
                    "{memory: long-term, input: {recordIds: {pattern: '[1-9][0-9]{0,9}'}}}")
                .run())
        .holds();
  }

  @Test
  void whatTheContractAcceptsIsTriedToItsEdgeAndMayNotBeRefused() {
    Edit cutting =
        (user, given) ->
            given.withContent(given.content().substring(0, Math.min(99, given.content().length())));

    assertThat(
            storing(cutting)
                .contractText("{memory: conversation, input: {texts: {length: 100}}}")
                .run())
        .hasOnlyFinding("corruption");
    assertThat(
            storing((user, given) -> refusing(user.length() == 40, given))
                .named("ids")
                .contractText("{memory: conversation, input: {ids: {pattern: '\\w+', length: 40}}}")
                .run())
        .hasOnlyFinding("error")
        .withText("refused ids that the contract's input accepts");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {ids: {pattern: "(a"}}     | line 2: pattern is no regular expression
          {ids: {pattern: [a-z]}}    | needs quotes
          {ids: {pattern: "[ab]"}}   | cannot make enough
          {ids: {lenght: 9}}         | did you mean "length"
          {texts: {length: 5}}       | length must be from 32
          {users: }                  | users has no value
          """)
  void aBadInputIsRefusedWithItsCause(String input, String cause) {
    assertThatThrownBy(
            storing((user, given) -> given).contractText("memory: conversation\ninput: " + input)
                ::run)
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining(cause);
  }
}
