package dev.recallcheck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.recallcheck.Commands.Ran;
import dev.recallcheck.adapter.Adapter;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is asked for by name is done, or refused. */
class RequirementsTest {
  @TempDir Path folder;

  private Ran check(String child, String flags) {
    String rest = flags + " --seed 1 --scenarios 4 --out " + folder;
    return Commands.run(
        Stream.concat(
                Stream.of("check", "--exec", Commands.child(child)), Stream.of(rest.split(" ")))
            .toArray(String[]::new));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          file         | --server none --faults restart         | restart cannot be injected
          file         | --server none --faults all,kill        | kill cannot be injected
          file         | --server none --faults reopen,refuse   | no request to a store passes the gate
          file         | --server none --faults upgrade-layer   | "upgrades"
          file         | --server none --topology replicas      | one instance serves them all
          redis shared | --server redis --topology replicas     | says that it is shared
          file         | --server none --runtime process        | not for the server none
          file         | --server chroma --no-persistence       | only in a Redis
          redis        | --server redis --url u --image valkey  | given by URL
          redis        | --server redis --url u --no-persistence | only in a Redis
          """)
  void aFlagThatWouldHaveNoEffectExitsTwo(String child, String flags, String cause) {
    Ran ran = check(child, flags);

    assertThat(ran.exit()).as(ran.out()).isEqualTo(2);
    assertThat(ran.err()).contains(cause);
  }

  @Test
  void allFaultsMeansThoseThatCanHappen() {
    Ran ran = check("file", "--server none --faults all,reopen");

    assertThat(ran.exit()).as(ran.out() + ran.err()).isZero();
  }

  private Check<Adapter> embedded() {
    return RecallCheck.exec(Commands.child("file")).on(Server.none()).reportsIn(folder);
  }

  @Test
  void aSettingThatWouldHaveNoEffectIsRefusedInJavaToo() {
    assertThatIllegalStateException()
        .isThrownBy(embedded().faults("restart").scenarios(1)::run)
        .withMessageContaining("restart cannot be injected");
    assertThatIllegalStateException()
        .isThrownBy(embedded().faults("crash")::open)
        .withMessageContaining("crash cannot be injected");
    assertThatIllegalStateException()
        .isThrownBy(embedded().shard(1, 2)::open)
        .withMessageContaining("no shards");
    assertThatIllegalStateException()
        .isThrownBy(embedded().on(Server.none().withoutPersistence()).scenarios(1)::run)
        .withMessageContaining("only in a Redis");
    assertThatIllegalStateException()
        .isThrownBy(
            embedded()
                    .contractText("{memory: conversation, upgrades: [layer]}")
                    .upgradingFrom(Commands.child("file"))
                    .faults("reopen")
                    .scenarios(1)
                ::run)
        .withMessageContaining("the old version would never run");
  }
}
