package dev.recallcheck;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.Message;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Transaction;

/** One check tells its bugs apart, and the ones that are marked as known fail nothing. */
class KnownFindingsTest {
  @TempDir Path reports;

  /** Has each of the bugs that it is given. */
  private static final class Buggy extends ListMemory {
    private final Set<String> bugs;

    Buggy(Context context, Set<String> bugs) {
      super(context);
      this.bugs = bugs;
    }

    @Override
    protected String key(String user, String session) {
      return super.key(
          bugs.contains("tidies ids") ? user.replaceAll("[^a-z0-9]", "") : user, session);
    }

    @Override
    public void append(String user, String session, List<Message> messages) throws Exception {
      List<Message> all =
          new ArrayList<>(bugs.contains("race") ? history(user, session) : List.of());
      all.addAll(messages);
      try (Jedis redis = connect();
          Transaction transaction = redis.multi()) {
        if (bugs.contains("race")) {
          transaction.del(key(user, session));
        }
        for (Message message : all) {
          String text = message.content();
          transaction.rpush(
              key(user, session),
              bugs.contains("lower case") ? text.toLowerCase(Locale.ROOT) : text);
        }
        transaction.exec();
      }
    }

    @Override
    public void clear(String user, String session) {
      try (Jedis redis = connect()) {
        redis.del(key(user, session));
      }
    }

    @Override
    public Optional<Message> pop(String user, String session) {
      try (Jedis redis = connect()) {
        if (!bugs.contains("racy pop")) {
          return Optional.ofNullable(redis.rpop(key(user, session))).map(Message::of);
        }
        String last = redis.lindex(key(user, session), -1);
        redis.rpop(key(user, session));
        return Optional.ofNullable(last).map(Message::of);
      }
    }
  }

  private Result check(long seed, String... bugs) {
    return RecallCheck.conversation(context -> new Buggy(context, Set.of(bugs)))
        .named("buggy")
        .faults()
        .seed(seed)
        .scenarios(bugs.length > 1 ? 120 : 30)
        .reportsIn(reports)
        .run();
  }

  private static String[] known(Result result, String... flags) {
    Stream<String> files = result.findings().stream().map(f -> f.report().orElseThrow().toString());
    return Stream.of(Stream.of("known"), files, Stream.of(flags))
        .flatMap(s -> s)
        .toArray(String[]::new);
  }

  @Test
  void threeBugsGiveThreeFindings() {
    Result result = check(1, "race", "tidies ids", "lower case");

    assertThat(result.findings())
        .as("%s", result)
        .extracting(Finding::anomaly)
        .containsExactlyInAnyOrder("lost-write", "leak", "corruption");
  }

  @Test
  void aKnownRaceFailsNoSeedAndHidesNoOtherBug() {
    Result first = check(1, "race");
    assertThat(first.findings()).as("%s", first).hasSize(1);
    assertThat(Commands.run(known(first, "--reason", "reported upstream")).exit()).isZero();

    assertThat(check(2, "race").toString())
        .startsWith("pass: ")
        .contains("known: lost-write, ", ": reported upstream", "met a finding again");
    Result more = check(3, "race", "racy pop", "lower case");
    assertThat(more.findings()).as("%s", more).hasSize(2);
    assertThat(more.toString()).contains("corruption: ", "pop(alice, s1)");
    assertThat(check(4).toString()).contains("known, but its replay passed");

    Commands.run(known(first, "--remove"));
    assertThat(check(2, "race").findings())
        .extracting(Finding::report)
        .containsExactly(first.findings().get(0).report());
  }
}
