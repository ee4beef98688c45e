package dev.recallcheck;

import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.Message;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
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

  /** Replays a saved race of this many clients, and writes page.html beside it. */
  static Result race(int clients, Path reports) throws IOException {
    String call =
        "{'step':%1$d,'client':%1$d,'op':'append','user':'alice','session':'s1','messages':['m%1$d']}";
    List<Integer> ids = IntStream.range(0, clients).boxed().toList();
    String report =
        """
        {'format':'recallcheck-report','version':1,'check':'race','server':'redis','persistent':true,
         'topology':'replicas','contract':{'memory':'conversation'},'anomaly':'lost-write','summary':'',
         'steps':1,'replays':10,'reproduced':10,'origin':{'seed':1,'scenario':1,'steps':30},
         'scenario':[%s,{'fault':'reopen'},{'race':'gated','schedule':%s,'calls':[%s]}]}
        """
            .formatted(
                call.formatted(9).replace("'client':9", "'client':0"),
                ids,
                ids.stream().map(call::formatted).collect(Collectors.joining(",")));
    Files.writeString(
        Files.createDirectories(reports).resolve("race.json"), report.replace('\'', '"'));
    return RecallCheck.conversation(HostileMemory::new)
        .named("race")
        .seed(1)
        .stopAtFirstFinding()
        .reportsIn(reports)
        .htmlTo(reports.resolve("page.html"))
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
