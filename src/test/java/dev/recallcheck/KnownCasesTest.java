package dev.recallcheck;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.report.Reports;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.Jedis;

/** A known finding excuses its own bug, and no other that looks like it. */
class KnownCasesTest {
  @TempDir Path reports;

  private enum Bug {
    LONG_USER_THROWS,
    STAR_THROWS,
    FOLDS_SESSIONS,
    FOLDS_USERS,
    IGNORES_SESSIONS,
    ONE_BY_ONE,
    READ_TRIMS,
    LOWERS_TEXT,
    DROPS_QUOTES
  }

  private static final class Buggy extends ListMemory {
    private final Set<Bug> bugs;

    Buggy(Context context, Set<Bug> bugs) {
      super(context);
      this.bugs = bugs;
    }

    private String lower(Bug bug, String text) {
      return bugs.contains(bug) ? text.toLowerCase(Locale.ROOT) : text;
    }

    @Override
    protected String key(String user, String session) {
      return super.key(
          lower(Bug.FOLDS_USERS, user),
          bugs.contains(Bug.IGNORES_SESSIONS) ? "" : lower(Bug.FOLDS_SESSIONS, session));
    }

    @Override
    public void append(String user, String session, List<Message> messages) throws Exception {
      if (bugs.contains(Bug.LONG_USER_THROWS) && user.length() > 40) {
        throw new ArithmeticException("no room for " + user);
      }
      List<Message> stored = new ArrayList<>();
      for (Message message : messages) {
        String text = lower(Bug.LOWERS_TEXT, message.content());
        stored.add(Message.of(bugs.contains(Bug.DROPS_QUOTES) ? text.replace("\"", "") : text));
      }
      if (!bugs.contains(Bug.ONE_BY_ONE)) {
        super.append(user, session, stored);
        return;
      }
      for (Message message : stored) {
        super.append(user, session, List.of(message));
      }
    }

    @Override
    public List<Message> history(String user, String session) throws Exception {
      if (bugs.contains(Bug.STAR_THROWS) && session.contains("*")) {
        throw new IndexOutOfBoundsException("no such page");
      }
      List<Message> all = super.history(user, session);
      if (bugs.contains(Bug.READ_TRIMS) && !all.isEmpty()) {
        try (Jedis redis = connect()) {
          redis.ltrim(key(user, session), 0, all.size() - 1L);
        }
      }
      return all;
    }
  }

  private Check<?> check(long seed, int scenarios, Bug... bugs) {
    return RecallCheck.conversation(context -> new Buggy(context, Set.of(bugs)))
        .named("buggy")
        .faults()
        .seed(seed)
        .scenarios(scenarios)
        .reportsIn(reports)
        .stopAtFirstFinding();
  }

  /** Marks the bug as known, and sees that it then passes. */
  private void mark(Bug known) {
    Commands.run("known", Expect.finding(check(1, 500, known)).report().orElseThrow().toString());
    Expect.pass(check(2, 60, known));
  }

  /** The finding of one more bug. Its report is deleted, so that the next check searches anew. */
  private String beside(Bug known, Bug added) throws IOException {
    Finding finding = Expect.finding(check(3, 500, known, added));
    Reports.delete(finding.report().orElseThrow());
    return finding.toString();
  }

  private String behind(Bug known, Bug added) throws IOException {
    mark(known);
    return beside(known, added);
  }

  @Test
  void aKnownExceptionExcusesNoOther() throws IOException {
    assertThat(behind(Bug.LONG_USER_THROWS, Bug.STAR_THROWS))
        .startsWith("error: history threw IndexOutOfBoundsException");
  }

  @Test
  void aHarmlessKnownRaceExcusesNoLossInTheSameRace() throws IOException {
    assertThat(behind(Bug.ONE_BY_ONE, Bug.READ_TRIMS)).startsWith("lost-write");
  }

  /** Its only bug is that a replace deletes, and then appends one message after the other. */
  private static final class ReplacesInParts extends ListMemory {
    ReplacesInParts(Context context) {
      super(context);
    }

    @Override
    public void clear(String user, String session) {
      try (Jedis redis = connect()) {
        redis.del(key(user, session));
      }
    }

    @Override
    public void replace(String user, String session, List<Message> messages) throws Exception {
      clear(user, session);
      for (Message message : messages) {
        append(user, session, List.of(message));
      }
    }
  }

  @Test
  void oneMarkOfAWriteThatIsNotAtomicCoversItsRaceWithEachRival() {
    Check<?> check =
        RecallCheck.conversation(ReplacesInParts::new)
            .named("parts")
            .faults()
            .scenarios(14)
            .reportsIn(reports);

    Commands.run("known", Expect.finding(check).report().orElseThrow().toString());

    Expect.pass(check);
  }

  @Test
  void aKnownLeakBetweenOddSessionsExcusesNoneBetweenUsersOrPlainSessions() throws IOException {
    mark(Bug.FOLDS_SESSIONS);

    assertThat(beside(Bug.FOLDS_SESSIONS, Bug.FOLDS_USERS)).startsWith("leak");
    assertThat(beside(Bug.FOLDS_SESSIONS, Bug.IGNORES_SESSIONS)).startsWith("leak");
  }

  @Test
  void aKnownChangeToOneKindOfCharacterExcusesNoneToAnother() throws IOException {
    assertThat(behind(Bug.LOWERS_TEXT, Bug.DROPS_QUOTES)).startsWith("corruption");
  }

  @Test
  void aWrongAnswerIsKeptThoughTheErrorBeforeItNeverComesBack() {
    AtomicBoolean once = new AtomicBoolean(true);
    Result result =
        RecallCheck.conversation(
                context ->
                    new ListMemory(context) {
                      private int appends;
                      private boolean upset;

                      @Override
                      public void append(String user, String session, List<Message> messages)
                          throws Exception {
                        super.append(user, session, messages);
                        if (++appends == 6 && once.getAndSet(false)) {
                          upset = true;
                          throw new IllegalStateException("a hiccup");
                        }
                      }

                      @Override
                      public List<Message> history(String user, String session) throws Exception {
                        return upset
                            ? List.of(Message.of("what nobody wrote"))
                            : super.history(user, session);
                      }
                    })
            .faults()
            .seed(1)
            .scenarios(100)
            .reportsIn(reports)
            .stopAtFirstFinding()
            .run();

    assertThat(result.findings()).as("%s", result).hasSize(1);
    assertThat(result.findings().get(0).anomaly()).isNotEqualTo("error");
  }
}
