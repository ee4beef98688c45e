package dev.recallcheck;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** The public classes are kept for good, so every change to them shows in {@code api.txt}. */
class PublicApiTest {
  private static final Path PINNED = Path.of("api.txt");

  private static List<String> signatures() throws Exception {
    Path classes =
        Path.of(RecallCheck.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    List<String> arguments = new ArrayList<>(List.of("-protected", "-cp", classes.toString()));
    new ClassFileImporter()
        .withImportOption(new ImportOption.DoNotIncludeTests()).importPath(classes).stream()
            .filter(type -> !type.getPackageName().contains("internal"))
            .map(type -> type.reflect())
            .filter(PublicApiTest::isVisible)
            .map(Class::getName)
            .sorted()
            .forEach(arguments::add);
    StringWriter out = new StringWriter();
    ToolProvider.findFirst("javap")
        .orElseThrow()
        .run(new PrintWriter(out), new PrintWriter(out), arguments.toArray(String[]::new));
    List<String> signatures = new ArrayList<>();
    String owner = "";
    for (String line :
        out.toString()
            .replaceAll("\\bjava\\.(\\w+\\.)+|dev\\.recallcheck\\.|synchronized ", "")
            .lines()
            .toList()) {
      if (line.endsWith("{")) {
        owner = line.replaceAll(".*?(class|interface) ([\\w.$]+).*", "$2");
        signatures.add(owner + ": " + line.replace(" {", ""));
      } else if (line.endsWith(";")) {
        signatures.add(owner + ": " + line.strip().replace(";", ""));
      }
    }
    return signatures.stream().sorted().toList();
  }

  private static boolean isVisible(Class<?> type) {
    return type == null
        || (Modifier.isPublic(type.getModifiers()) && isVisible(type.getEnclosingClass()));
  }

  @Test
  void thePublicSignaturesAreThePinnedOnesAndNameNothingInternal() throws Exception {
    List<String> now = signatures();
    List<String> pinned =
        Files.readAllLines(PINNED).stream().filter(line -> !line.startsWith("#")).toList();

    assertThat(now).as("a pinned signature may never go").containsAll(pinned);
    assertThat(
            now.stream().filter(line -> !pinned.contains(line)).collect(Collectors.joining("\n")))
        .as("new public signatures; add them to %s if users need them", PINNED)
        .isEmpty();
    assertThat(now).noneMatch(line -> line.contains("internal."));
  }
}
