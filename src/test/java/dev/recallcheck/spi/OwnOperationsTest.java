package dev.recallcheck.spi;

import static dev.recallcheck.RecallAssertions.assertThat;
import static dev.recallcheck.spi.EditableChat.ERASE;
import static dev.recallcheck.spi.EditableChat.EXPORT;
import static dev.recallcheck.spi.EditableChat.PAGE;
import static dev.recallcheck.spi.EditableChat.PREPEND;
import static dev.recallcheck.spi.EditableChat.REMOVE_AT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recallcheck.Check;
import dev.recallcheck.Commands;
import dev.recallcheck.RecallCheck;
import dev.recallcheck.Result;
import dev.recallcheck.Server;
import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.LongTermMemory;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.cli.BuiltIn;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class OwnOperationsTest {
  private static final OwnOperation<Optional<MemoryRecord>, Void> RETITLE =
      OwnOperation.of("retitle", Scope.RECORD)
          .withText()
          .leaving((record, call) -> record.map(old -> old.withText(call.text())))
          .doneBy(
              HeapStore.Records.class,
              (store, call) -> store.retitle(call.caller(), call.id(), call.text()));

  private static final OwnOperation<Map<String, MemoryRecord>, Integer> KEEP_FIRST =
      OwnOperation.of("keepFirst", Scope.ALL_RECORDS, Arbitraries.integers().between(0, 5))
          .answering((records, call) -> records.keySet().stream().skip(call.argument()).toList())
          .leaving(
              (records, call) -> {
                records
                    .keySet()
                    .retainAll(records.keySet().stream().limit(call.argument()).toList());
                return records;
              })
          .answeredBy(
              HeapStore.Records.class,
              (store, call) -> store.keepFirst(call.caller(), call.argument()));

  @TempDir Path reports;

  private Check<ConversationMemory> chat(Adapter.Factory<? extends ConversationMemory> layer) {
    return RecallCheck.conversation(layer)
        .named("chat")
        .seed(1)
        .scenarios(60)
        .stopAtFirstFinding()
        .reportsIn(reports);
  }

  private Check<LongTermMemory> records(Adapter.Factory<? extends LongTermMemory> layer) {
    return RecallCheck.longTerm(layer)
        .on(Server.none())
        .operation(RETITLE)
        .operation(KEEP_FIRST)
        .seed(1)
        .scenarios(80)
        .stopAtFirstFinding()
        .reportsIn(reports);
  }

  @Test
  void aCorrectLayerPassesWithAWitnessOfEachOperation() {
    for (String search : List.of("sweep", "random")) {
      Check<ConversationMemory> check = chat(EditableChat::new).search(search).scenarios(30);
      Stream.of(REMOVE_AT, PAGE, PREPEND, EXPORT.notAtomic(), ERASE.notAtomic())
          .forEach(check::operation);

      assertThat(check.run())
          .holds()
          .hasEvidenceOf(
              "operation-removeAt",
              "operation-page",
              "operation-prepend",
              "operation-export",
              "operation-erase");
    }
  }

  @Test
  void theWindowAndTheTimeToLiveHoldForThemToo() {
    Check<ConversationMemory> check =
        chat(context -> (ConversationMemory) BuiltIn.named("redis").layer().open(context))
            .contract(Path.of("models/redis.yaml"))
            .operation(
                OwnOperation.of("say", Scope.CONVERSATION)
                    .withText()
                    .leaving(
                        (messages, call) ->
                            Stream.concat(messages.stream(), Stream.of(Message.of(call.text())))
                                .toList())
                    .doneBy(
                        ConversationMemory.class,
                        (chat, call) ->
                            chat.append(
                                call.user(), call.session(), List.of(Message.of(call.text())))))
            .operation(
                OwnOperation.of("count", Scope.CONVERSATION)
                    .answering((messages, call) -> messages.size())
                    .answeredBy(
                        ConversationMemory.class,
                        (chat, call) -> chat.history(call.user(), call.session()).size()));

    assertThat(check.scenarios(40).run()).holds().hasEvidenceOf("window", "ttl", "operation-say");
  }

  @Test
  void aRaceInOneIsShrunkAndOnlyATestThatDeclaresItReplaysIt() {
    Result result = chat(EditableChat.Racy::new).operation(REMOVE_AT).run();

    assertThat(result)
        .hasOnlyFinding("lost-write")
        .withStepsAtMost(4)
        .withRace()
        .withText("removeAt(alice, s1, 0)")
        .thatAlwaysReplays();
    Path report = result.findings().get(0).report().orElseThrow();
    assertThat(report).content().contains("\"op\":\"own:removeAt\"", "\"argument\":0");
    assertThat(chat(EditableChat.Racy::new).operation(REMOVE_AT).replay(report, 5)).isEqualTo(5);
    chat(EditableChat::new).operation(REMOVE_AT).assertFixed(report.toString());
    assertThatThrownBy(() -> chat(EditableChat::new).run())
        .hasMessageContainingAll("cannot replay", "needs the operation removeAt");
    Commands.Ran replay = Commands.run("replay", report.toString(), "--target=redis");
    assertThat(replay.exit()).isEqualTo(2);
    assertThat(replay.err()).contains("Only a test that declares it can replay");

    assertThat(Commands.run("known", report.toString()).exit()).isZero();
    assertThat(chat(EditableChat.Racy::new).operation(REMOVE_AT).scenarios(6).run().toString())
        .contains("known")
        .doesNotContain("fail (");
  }

  @Test
  void aWrongAnswerShowsTheAllowedOneAndItsArgumentShrinks() {
    Adapter.Factory<EditableChat> largePagesSkipOne =
        context ->
            new EditableChat(context) {
              @Override
              Page page(String user, String session, Paging paging) throws Exception {
                int from = paging.size() > 6 ? paging.from() + 1 : paging.from();
                return super.page(user, session, new Paging(from, paging.size()));
              }
            };

    assertThat(chat(largePagesSkipOne).operation(PAGE).run())
        .hasOnlyFinding("inconsistent")
        .withSteps(2)
        .withText("page(alice, s1, {from: 0, size: 7}) -> {messages: [], total: 1}")
        .withText("allowed: {messages: [\"m1\"], total: 1}, by your model of page");
  }

  @Test
  void oneOnAllConversationsIsAtomicUnlessItSaysOtherwise() {
    assertThat(
            chat(EditableChat::new)
                .operation(ERASE)
                .search("random")
                .scenarios(400)
                .run()
                .findings())
        .singleElement()
        .matches(found -> found.operations().contains("erase"))
        .matches(found -> found.isRace() || !found.faults().isEmpty());
  }

  @Test
  void anotherUsersMessageInAnAnswerIsALeak() {
    Adapter.Factory<EditableChat> exportsBobsToo =
        context ->
            new EditableChat(context) {
              @Override
              Map<String, List<Message>> export(String user) throws Exception {
                Map<String, List<Message>> all = super.export(user);
                all.putAll(super.export(user + "0"));
                return all;
              }
            };

    assertThat(chat(exportsBobsToo).operation(EXPORT.notAtomic()).run())
        .hasOnlyFinding("leak")
        .withSteps(2)
        .withCallOf("export");
  }

  @Test
  void operationsOnRecordsPassWhoeverChoosesTheIds() {
    Adapter.Factory<HeapStore.Records> choosing =
        context ->
            new HeapStore.Records(context) {
              @Override
              public synchronized String put(Caller caller, MemoryRecord record) {
                return super.put(caller, record.withId(UUID.randomUUID().toString()));
              }
            };

    assertThat(records(HeapStore.Records::new).run())
        .holds()
        .hasEvidenceOf("operation-retitle", "operation-keepFirst");
    assertThat(records(choosing).contractText("{memory: long-term, ids: store}").run()).holds();
  }

  @Test
  void aModelIsGivenTheIdsThatTheLayerWasSent() {
    String contract = "{memory: long-term, input: {ids: {pattern: '[0-9a-f]{32}'}}}";

    assertThat(records(HeapStore.Records::new).contractText(contract).run()).holds();
  }

  @Test
  void anAnswerMayHoldArraysAndIdsThatLookLikeTokens() {
    BiFunction<String, Integer, Object> answer = (user, size) -> List.of(user, new int[] {size});
    OwnOperation<?, ?> summary =
        OwnOperation.of("summary", Scope.ALL_RECORDS)
            .notAtomic()
            .answering((records, call) -> answer.apply(call.user(), records.size()))
            .answeredBy(
                HeapStore.Records.class,
                (store, call) -> answer.apply(call.user(), store.list(call.caller()).size()));

    assertThat(
            records(HeapStore.Records::new)
                .operation(summary)
                .users(Arbitraries.of("m1", "m2", "m2@x.org"))
                .run())
        .holds();
  }

  @Test
  void aWriteMayNotRefuseAnIdThatHasNoRecord() {
    Adapter.Factory<HeapStore.Records> refusing =
        context ->
            new HeapStore.Records(context) {
              @Override
              synchronized void retitle(Caller caller, String id, String text) {
                if (!held(caller).containsKey(id)) {
                  throw new IllegalArgumentException("no such record");
                }
                super.retitle(caller, id, text);
              }
            };

    assertThat(records(refusing).run()).hasOnlyFinding("error").withSteps(1);
  }

  @Test
  void anOperationOnOneRecordThatChangesAnotherIsFound() {
    Adapter.Factory<HeapStore.Records> retitlesAll =
        context ->
            new HeapStore.Records(context) {
              @Override
              synchronized void retitle(Caller caller, String id, String text) {
                held(caller).replaceAll((each, old) -> old.withText(text));
              }
            };

    assertThat(records(retitlesAll).run().findings())
        .singleElement()
        .satisfies(found -> assertThat(found).withStepsAtMost(3).withCallOf("retitle"));
  }

  @Test
  void aModelThatThrowsIsNamed() {
    OwnOperation<?, ?> careless =
        REMOVE_AT.leaving((messages, call) -> messages.subList(call.argument(), 9));

    assertThatThrownBy(chat(EditableChat::new).operation(careless)::run)
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContainingAll(
            "the model of the operation removeAt(", "threw java.lang.IndexOutOfBounds");
    assertThat(reports).isEmptyDirectory();
  }

  @Test
  void aModelThatHangsIsNamed() {
    OwnOperation<?, ?> endless =
        PAGE.answering((messages, call) -> new CompletableFuture<>().join());

    assertThatThrownBy(chat(EditableChat::new).operation(endless)::run)
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContainingAll("the model of the operation page(", "did not return within 10 s");
  }

  static Stream<Arguments> badDeclarations() {
    OwnOperation<List<Message>, Void> bare = OwnOperation.of("count", Scope.CONVERSATION);
    return Stream.of(
        Arguments.of(PAGE.notAtomic(), "notAtomic() has no meaning"),
        Arguments.of(PAGE.answering((messages, call) -> new Object()), "which has no equals"),
        Arguments.of(bare, "needs either answering"),
        Arguments.of(PAGE.doneBy(EditableChat.class, (chat, call) -> {}), "needs either answering"),
        Arguments.of(REMOVE_AT, "the operation removeAt is declared twice"),
        Arguments.of(OwnOperation.of("pop", Scope.CONVERSATION), "that no built-in one has"),
        Arguments.of(PAGE.answeredBy(HeapStore.Chat.class, (chat, call) -> 1), "is done by a"),
        Arguments.of(
            RETITLE.doneBy(EditableChat.class, (chat, call) -> {}),
            "a scope that conversation memory lacks"),
        Arguments.of(
            PAGE.answeredBy(EditableChat.class, (chat, call) -> call.text()),
            "asks its call for a text"),
        Arguments.of(
            OwnOperation.of("at", Scope.CONVERSATION, Arbitraries.just(Optional.of(1)))
                .leaving((messages, call) -> messages)
                .doneBy(EditableChat.class, (chat, call) -> {}),
            "a report cannot hold the argument"));
  }

  @ParameterizedTest
  @MethodSource("badDeclarations")
  void aBadDeclarationIsRefusedWithItsCause(OwnOperation<?, ?> bad, String cause) {
    assertThatThrownBy(chat(EditableChat::new).operation(REMOVE_AT).operation(bad)::run)
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining(cause);
  }
}
