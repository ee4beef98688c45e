package dev.recallcheck.spi;

import static dev.recallcheck.RecallAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recallcheck.Check;
import dev.recallcheck.Commands;
import dev.recallcheck.RecallCheck;
import dev.recallcheck.Result;
import dev.recallcheck.Server;
import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InvariantsTest {
  private static final String NUMBERED = "{memory: conversation, addedKeys: [seq]}";

  @TempDir Path reports;

  /** The contract lets it add the key seq, and so says nothing of its values. */
  private Check<ConversationMemory> numbering(IntUnaryOperator seq) {
    Adapter.Factory<HeapStore.Chat> layer =
        context ->
            new HeapStore.Chat(context) {
              @Override
              public synchronized void append(String user, String session, List<Message> added) {
                List<Message> held = held(user, session);
                added.forEach(
                    each ->
                        held.add(each.withMetadata(Map.of("seq", seq.applyAsInt(held.size())))));
              }
            };
    return limited(RecallCheck.conversation(layer).contractText(NUMBERED));
  }

  private <A extends Adapter> Check<A> limited(Check<A> check) {
    return check
        .on(Server.none())
        .named("rules")
        .seed(1)
        .scenarios(30)
        .stopAtFirstFinding()
        .reportsIn(reports);
  }

  private static boolean distinct(List<Message> messages) {
    return messages.stream().map(Message::metadata).distinct().count() == messages.size();
  }

  @Test
  void oneThatHoldsHasAWitness() {
    assertThat(
            numbering(size -> size)
                .invariant("distinct", Scope.CONVERSATION, InvariantsTest::distinct)
                .run())
        .holds()
        .hasEvidenceOf("invariant-distinct");
  }

  @Test
  void oneThatIsBrokenIsShrunkAndAMarkExcusesNoOther() {
    Supplier<Check<ConversationMemory>> check =
        () ->
            numbering(size -> size % 2)
                .invariant("distinct", Scope.CONVERSATION, InvariantsTest::distinct);
    Result result = check.get().run();

    assertThat(result)
        .hasOnlyFinding("invariant")
        .withSteps(2)
        .withText("\"distinct\" does not hold")
        .thatAlwaysReplays();
    String report = result.findings().get(0).report().orElseThrow().toString();
    assertThat(Commands.run("replay", report, "--target=redis").err())
        .contains("needs the invariant \"distinct\"");
    assertThat(Commands.run("known", report).exit()).isZero();
    assertThat(check.get().invariant("short", Scope.CONVERSATION, held -> held.size() < 2).run())
        .hasFinding("invariant")
        .withText("\"short\" does not hold");
  }

  @Test
  void aFailureOfOneNeverShrinksIntoTheKnownCaseOfAnother() {
    Supplier<Check<ConversationMemory>> notTwo =
        () ->
            numbering(size -> size)
                .invariant("not two", Scope.CONVERSATION, held -> held.size() != 2);
    Path report = notTwo.get().run().findings().get(0).report().orElseThrow();
    assertThat(Commands.run("known", report.toString()).exit()).isZero();

    assertThat(
            notTwo.get().invariant("not three", Scope.CONVERSATION, held -> held.size() != 3).run())
        .hasOnlyFinding("invariant")
        .withText("not three");
    assertThatThrownBy(
            () ->
                numbering(size -> size)
                    .invariant("other", Scope.CONVERSATION, held -> true)
                    .assertFixed(report))
        .hasMessageContaining("needs the invariant \"not two\"");
  }

  @Test
  void oneOnAllConversationsSeesThemTogether() {
    Predicate<Map<String, List<Message>>> distinctForTheUser =
        sessions -> distinct(sessions.values().stream().flatMap(List::stream).toList());

    assertThat(
            numbering(size -> size)
                .invariant("per user", Scope.ALL_CONVERSATIONS, distinctForTheUser)
                .run())
        .hasOnlyFinding("invariant")
        .withSteps(3)
        .withText("append(alice, s2")
        .thatAlwaysReplays();
  }

  @Test
  void thoseOnRecordsSeeOneOrAll() {
    Predicate<Optional<MemoryRecord>> brief = record -> record.orElseThrow().text().length() < 200;

    assertThat(
            limited(RecallCheck.longTerm(HeapStore.Records::new))
                .invariant("brief", Scope.RECORD, brief)
                .run())
        .hasOnlyFinding("invariant")
        .withSteps(2);
    assertThat(
            limited(RecallCheck.longTerm(HeapStore.Records::new))
                .named("other")
                .invariant("single", Scope.ALL_RECORDS, all -> all.size() < 2)
                .run())
        .hasOnlyFinding("invariant")
        .withStepsAtMost(3);
  }

  @Test
  void oneThatThrowsIsNamed() {
    assertThatThrownBy(
            numbering(size -> size)
                    .invariant("third", Scope.CONVERSATION, held -> held.get(2) != null)
                ::run)
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("the invariant \"third\" threw java.lang.IndexOutOfBounds");
  }

  @Test
  void oneThatHangsIsNamed() {
    Predicate<List<Message>> endless = held -> new CompletableFuture<Boolean>().join();

    assertThatThrownBy(numbering(size -> size).invariant("slow", Scope.CONVERSATION, endless)::run)
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("the invariant \"slow\" did not return within 10 s");
  }
}
