package dev.recallcheck;

import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.Message;
import java.nio.file.Path;
import java.util.List;
import redis.clients.jedis.Jedis;

/** Loses a racing append, under keys and a name that are markup, code, escapes and a path. */
final class HostileMemory extends ListMemory {
  static final String TEXT =
      "</title></code>]]><img src=x onerror=alert(1)>&amp;'\"\u001b[2J\u202e\uffff$(id)/../\n";

  HostileMemory(Context context) {
    super(context);
  }

  static Result check(Path reports) {
    return RecallCheck.conversation(HostileMemory::new)
        .named(TEXT + "\0\ud800")
        .faults()
        .seed(1)
        .scenarios(60)
        .stopAtFirstFinding()
        .reportsIn(reports)
        .run();
  }

  @Override
  protected String key(String user, String session) {
    return TEXT + super.key(user, session);
  }

  @Override
  public void append(String user, String session, List<Message> messages) throws Exception {
    List<Message> old = history(user, session);
    try (Jedis redis = connect()) {
      var all = redis.multi();
      all.del(key(user, session));
      old.forEach(message -> all.rpush(key(user, session), message.content()));
      messages.forEach(message -> all.rpush(key(user, session), message.content()));
      all.exec();
    }
  }
}
