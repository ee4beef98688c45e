package dev.recallcheck;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.internal.launch.ServerFixtures;
import java.lang.reflect.Method;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;

/** Runs the tests that a page of the manual shows, as they stand but seeded and brief. */
class ManualCodeTest {
  private static final Pattern CLASS = Pattern.compile("(?m)^class (\\w+)");

  @TempDir Path folder;

  /** Redis takes the place of Valkey, which a fresh machine lacks. */
  private String runnable(String source) {
    String redis =
        ServerFixtures.command(ServerFixtures.REDIS).stream()
            .map(word -> '"' + word + '"')
            .collect(Collectors.joining(", "));
    String brief = ".seed(1).scenarios(25).reportsIn(\"" + folder + "\")";
    return source
        .replace("List.of(\"valkey-server\"", "List.of(" + redis)
        .replace(".assertHolds()", brief + ".assertHolds()")
        .replace(".run()", brief + ".run()");
  }

  @ParameterizedTest
  @CsvSource({"docs/adding-a-store.md, 3", "docs/own-operations.md, 1"})
  void theTestsOnAPagePass(String page, int tests) throws Exception {
    Map<String, Path> files = new LinkedHashMap<>();
    for (String source : Manual.blocks(page, "java")) {
      String name = CLASS.matcher(source).results().findFirst().orElseThrow().group(1);
      files.put(name, Files.writeString(folder.resolve(name + ".java"), runnable(source)));
    }
    Javac.compile(List.copyOf(files.values()), folder);

    int passed = 0;
    try (URLClassLoader loader = Javac.loader(folder)) {
      for (String name : files.keySet()) {
        Class<?> type = loader.loadClass(name);
        for (Method test :
            AnnotationSupport.findAnnotatedMethods(
                type, Test.class, HierarchyTraversalMode.TOP_DOWN)) {
          ReflectionSupport.invokeMethod(test, ReflectionSupport.newInstance(type));
          passed++;
        }
      }
    }
    assertThat(passed).isEqualTo(tests);
  }
}
