package dev.recallcheck.internal.launch;

import static dev.recallcheck.internal.launch.ServerFixtures.REDIS;
import static dev.recallcheck.internal.launch.ServerFixtures.borrow;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recallcheck.internal.SetupException;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServerUrlTest {

  @ParameterizedTest
  @CsvSource({
    "db://localhost, localhost:1000, false, '', ''",
    "DBS://my_host:7000/, my_host:7000, true, '', ''",
    "db://me:a:b%40+c@[::1]/2, [::1]:1000, false, me, a:b@+c",
    "db://secret@localhost, localhost:1000, false, '', secret",
    "dbs://:token@localhost/a/b, localhost:2000, true, '', token"
  })
  void aUrlIsSplitIntoItsParts(
      String text, String address, boolean tls, String user, String secret) {
    ServerUrl url = ServerUrl.parse(new ServerUrl.Form(REDIS, "db", 1000, 2000, "host"), text);
    assertThat(url).hasToString(address);
    assertThat(List.of(url.tls(), url.user(), url.secret())).containsExactly(tls, user, secret);
  }

  @ParameterizedTest
  @CsvSource({
    "redis, redis://localhost, localhost:6379",
    "redis, rediss://localhost, localhost:6379",
    "chroma, http://localhost, localhost:80",
    "chroma, https://localhost, localhost:443"
  })
  void eachTypeHasItsUsualPort(String type, String url, String address) {
    // Nothing is sent until the database is borrowed.
    assertThat(((InstallableType) ServerTypes.named(type)).at(url).description()).contains(address);
  }

  @ParameterizedTest
  @CsvSource({
    "redis, '', is malformed",
    "redis, hunter2@localhost:1, is malformed",
    "redis, redis://me:hunter2, is malformed",
    "redis, redis://localhost:1?password=hunter2, is malformed",
    "redis, http://:hunter2@localhost:1, wrong scheme",
    "redis, redis://:hunter2@localhost:99999, port outside",
    "redis, redis://:hunter2%zz@localhost:1, starts no escape",
    "redis, redis://localhost:1/hunter2, not a database number",
    "chroma, redis://:hunter2@localhost:1, wrong scheme",
    "chroma, http://localhost:1/hunter2, not /tenant/database",
    "chroma, http://me:hunter2@localhost:1, has a user name",
    "chroma, http://:hunter2%0A@localhost:1, no HTTP header can carry"
  })
  void aBadUrlIsExplainedWithoutBeingQuoted(String type, String url, String why) {
    assertThatThrownBy(() -> borrow(ServerTypes.named(type), url))
        .isInstanceOf(SetupException.class)
        .hasMessageContainingAll(why, "Its form is")
        .hasMessageNotContaining("hunter2")
        .hasNoCause();
  }
}
