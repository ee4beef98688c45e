package dev.recallcheck.internal.rehearsal;

import dev.recallcheck.RecallCheck;
import dev.recallcheck.Server;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.cli.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;

/**
 * Goes briefly through {@code verify} and through a check, with no server. The launcher has the JVM
 * archive the classes and lambdas that this loads, and later commands start from that archive.
 */
public final class Rehearsal {
  private static final int SCENARIOS = 30;

  /** It has each of the usual forms of a call, and a read that lacks a write. */
  private static final String HISTORY =
      """
      {"client":1,"op":"append","user":"u","session":"s","messages":["a"],"outcome":"ok","start":0,"end":1}
      {"client":2,"op":"replaceIf","user":"u","session":"s","expected":["a"],"messages":["b"],"result":true,"outcome":"ok","start":2,"end":3}
      {"client":3,"op":"append","user":"u","session":"s","messages":["c"],"outcome":"unknown","start":2}
      {"client":2,"op":"append","user":"u","session":"s","messages":["d"],"outcome":"ok","start":3,"end":3}
      {"client":1,"op":"history","user":"u","session":"s","result":["b"],"outcome":"ok","start":4,"end":5}
      """;

  private record Chats(Map<List<String>, List<Message>> held, String namespace)
      implements ConversationMemory {
    @Override
    public void append(String user, String session, List<Message> messages) {
      chat(user, session).addAll(messages);
    }

    @Override
    public List<Message> history(String user, String session) {
      return List.copyOf(chat(user, session));
    }

    private List<Message> chat(String user, String session) {
      return held.computeIfAbsent(
          List.of(namespace, user, session), key -> new CopyOnWriteArrayList<>());
    }
  }

  private Rehearsal() {}

  /** Takes a folder to work in. */
  public static void main(String[] args) throws IOException, ClassNotFoundException {
    Path folder = Path.of(args[0]);
    String history = Files.writeString(folder.resolve("history.jsonl"), HISTORY).toString();
    PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
    Main.run(new String[] {"verify", history}, nowhere, nowhere);
    Main.run(new String[] {"verify", "--json", history}, nowhere, nowhere);
    Main.run(new String[] {"list"}, nowhere, nowhere);
    Main.run(new String[] {"check", "--help"}, nowhere, nowhere);

    Map<List<String>, List<Message>> held = new ConcurrentHashMap<>();
    RecallCheck.conversation(context -> new Chats(held, context.namespace()))
        .on(Server.none())
        .seed(1)
        .scenarios(SCENARIOS)
        .reportsIn(folder)
        .run();
    loadTheRest();
  }

  /** The classes of servers and wires cannot be rehearsed, but they can be loaded. */
  private static void loadTheRest() throws IOException, ClassNotFoundException {
    try (JarFile jar = new JarFile(System.getProperty("java.class.path"))) {
      for (JarEntry entry : Collections.list(jar.entries())) {
        String name = entry.getName();
        if (name.matches("dev/recallcheck/internal/\\w+/.*[.]class")) {
          Class.forName(
              name.replace(".class", "").replace('/', '.'),
              false,
              Rehearsal.class.getClassLoader());
        }
      }
    }
  }
}
