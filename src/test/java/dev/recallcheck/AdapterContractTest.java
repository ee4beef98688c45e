package dev.recallcheck;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.frameworks.Opener;
import java.io.File;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What an adapter brings beside its operations: contract keys, and resources to close. */
class AdapterContractTest {
  @TempDir Path reports;

  private final AtomicInteger open = new AtomicInteger();

  private Check<ConversationMemory> lastThree(String contract) {
    return RecallCheck.conversation(
            context -> {
              open.incrementAndGet();
              context.closing(open::decrementAndGet);
              return new HeapLayers.Chat() {
                @Override
                public String contract() {
                  return contract;
                }

                @Override
                public List<Message> history(String user, String session) {
                  List<Message> all = super.history(user, session);
                  return all.subList(Math.max(0, all.size() - 3), all.size());
                }
              };
            })
        .on(Server.none())
        .seed(1)
        .scenarios(20)
        .reportsIn(reports);
  }

  @Test
  void theAdaptersKeysHoldBesideThoseOfTheCheck() {
    Expect.pass(lastThree("{window: 3, durability: none}"));
    Expect.pass(lastThree("durability: none").contractText("{memory: conversation, window: 3}"));
    assertThat(open).hasValue(0);
  }

  @Test
  void aKeyOfTheCheckTakesThePlaceOfTheAdapters() {
    Expect.finding(
        lastThree("{window: 3, durability: none}")
            .contractText("{memory: conversation, WINDOW: none}"),
        "lost-write",
        2);
  }

  @Test
  void aBadKeyIsSaidToBeTheAdapters() {
    assertThatThrownBy(lastThree("windw: 3")::run)
        .hasMessageContainingAll("the adapter's contract", "windw");
  }

  @ParameterizedTest
  @CsvSource({
    "SpringAi, vectorStore, Spring AI",
    "SpringAi, chatMemory, Spring AI",
    "LangChain4j, chatMemoryStore, LangChain4j",
    "LangChain4j, embeddingStore, LangChain4j"
  })
  void aFrameworkThatIsMissingIsNamed(String entry, String method, String name) throws Exception {
    List<URL> without = new ArrayList<>();
    for (String jar : System.getProperty("java.class.path").split(File.pathSeparator, 0)) {
      if (!jar.matches(".*(spring-ai|langchain4j).*")) {
        without.add(Path.of(jar).toUri().toURL());
      }
    }
    try (var loader =
        new URLClassLoader(without.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
      MethodHandle check =
          MethodHandles.publicLookup()
              .findStatic(
                  loader.loadClass("dev.recallcheck.frameworks." + entry),
                  method,
                  MethodType.methodType(
                      loader.loadClass(Check.class.getName()),
                      loader.loadClass(Opener.class.getName())));
      assertThatThrownBy(() -> check.invokeWithArguments((Object) null))
          .hasMessageStartingWith(name + " is missing");
    }
  }
}
