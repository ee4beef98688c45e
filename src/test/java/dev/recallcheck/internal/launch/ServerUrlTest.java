package dev.recallcheck.internal.launch;

import static dev.recallcheck.internal.launch.Fixtures.borrow;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recallcheck.internal.SetupException;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServerUrlTest {

  @ParameterizedTest
  @CsvSource({
    "REDIS, redis://localhost, localhost:6379, false, '', ''",
    "REDIS, REDISS://my_redis:7000/, my_redis:7000, true, '', ''",
    "REDIS, redis://me:a:b%40+c@[::1]/2, [::1]:6379, false, me, a:b@+c",
    "REDIS, redis://secret@localhost, localhost:6379, false, '', secret",
    "CHROMA, http://localhost, localhost:80, false, '', ''",
    "CHROMA, https://:token@localhost/a/b, localhost:443, true, '', token"
  })
  void aUrlIsSplitIntoItsParts(
      ServerType kind, String text, String address, boolean tls, String user, String secret) {
    ServerUrl url = ServerUrl.parse(kind, text);
    assertThat(url).hasToString(address);
    assertThat(List.of(url.tls(), url.user(), url.secret())).containsExactly(tls, user, secret);
  }

  @ParameterizedTest
  @CsvSource({
    "REDIS, '', is malformed",
    "REDIS, hunter2@localhost:1, is malformed",
    "REDIS, redis://me:hunter2, is malformed",
    "REDIS, redis://localhost:1?password=hunter2, is malformed",
    "REDIS, http://:hunter2@localhost:1, wrong scheme",
    "REDIS, redis://:hunter2@localhost:99999, port outside",
    "REDIS, redis://:hunter2%zz@localhost:1, starts no escape",
    "REDIS, redis://localhost:1/hunter2, not a database number",
    "CHROMA, redis://:hunter2@localhost:1, wrong scheme",
    "CHROMA, http://localhost:1/hunter2, not /tenant/database",
    "CHROMA, http://me:hunter2@localhost:1, has a user name",
    "CHROMA, http://:hunter2%0A@localhost:1, no HTTP header can carry"
  })
  void aBadUrlIsExplainedWithoutBeingQuoted(ServerType kind, String url, String why) {
    assertThatThrownBy(() -> borrow(kind, url))
        .isInstanceOf(SetupException.class)
        .hasMessageContainingAll(why, "Its form is")
        .hasMessageNotContaining("hunter2")
        .hasNoCause();
  }
}
