package dev.recallcheck.internal.wires.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.internal.wires.postgres.SqlStatement.Effect;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          `` | NONE
          SELECT 1 | NONE
          set application_name = 'update' | NONE
          select pg_catalog.version() | NONE
          SELECT format_type(oid, 1) FROM pg_catalog.pg_type | NONE
          SELECT t.oid FROM pg_type t JOIN pg_namespace n ON n.oid = t.typnamespace | NONE
          SELECT 1 FROM information_schema.tables | NONE
          SELECT body FROM pg_memories | READ
          SELECT body FROM pg_user_memories JOIN pg_state USING (id) | READ
          BEGIN ISOLATION LEVEL SERIALIZABLE | BEGIN
          end | COMMIT
          ROLLBACK TO SAVEPOINT a | UNKNOWN
          select count(*), 'delete' from "insert" /* update /* nested */ for update */ | READ
          (SELECT a FROM t) UNION (SELECT $x$ into $x$) -- for update | READ
          SELECT * FROM t FOR NO KEY UPDATE | LOCK
          SELECT pg_try_advisory_lock(hashtext($1)) | LOCK
          WITH gone AS (DELETE FROM t RETURNING *) SELECT * FROM gone | WRITE
          SELECT * INTO u FROM t | WRITE
          BEGIN; UPDATE t SET a = E'\\';'; COMMIT | WRITE
          SELECT append_message($1) | UNKNOWN
          SELECT nextval('n') FROM t | UNKNOWN
          CREATE TABLE t () | UNKNOWN
          """)
  void onlyWhatSurelyChangesNothingIsARead(String sql, Effect effect) {
    assertThat(Sql.of(sql).effect()).isEqualTo(effect);
  }

  @Test
  void aShapeHasNeitherTheValuesNorTheirNumber() {
    assertThat(Sql.of("INSERT INTO t VALUES ('a', 1), ($1, 2.5), ($$b$$, 3)").shape())
        .isEqualTo(Sql.of("insert into t values ('c', 4)").shape())
        .isNotEqualTo(Sql.of("insert into u values ('c', 4)").shape());
  }

  @Test
  void aWriteIsOfTheTableThatItChanges() {
    SqlStatement write =
        Sql.of("WITH old AS (SELECT id FROM a) DELETE FROM s.b USING old").main().orElseThrow();
    assertThat(write.verb()).isEqualTo("DELETE");
    assertThat(write.table()).contains("s.b");
  }

  @Test
  void aUsersTextIsNeverTakenForTheClock() {
    String sql = "SELECT 'now()', $a$ current_date $a$, \"now\", now, t.now() /* now() */ FROM t";
    assertThat(SqlClock.shifted(Sql.of(sql))).isEqualTo(sql);
  }

  @Test
  void theClockIsSetInDigitsThatTheServerReadsInAnyLocale() {
    Locale usual = Locale.getDefault(Locale.Category.FORMAT);
    Locale.setDefault(Locale.Category.FORMAT, Locale.forLanguageTag("ar-EG"));
    try {
      assertThat(SqlClock.setting(1234)).contains("1234");
    } finally {
      Locale.setDefault(Locale.Category.FORMAT, usual);
    }
  }
}
