package dev.recallcheck;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses MAIN = new ClassFileImporter().importPath("target/classes");
  private static final Path SOURCES = Path.of("src/main/java/dev/recallcheck");

  private static final String[] WHAT_VARIES = {"..wires..", "..servers..", "..memories.."};

  private static final String[] INPUT_AND_OUTPUT = {
    "java.io..", "java.nio..", "java.net..", "com.fasterxml..", "..launch..", "..files.."
  };

  @Test
  void thePackagesHaveNoCycle() {
    slices().matching("dev.(**)").should().beFreeOfCycles().check(MAIN);
  }

  @Test
  void theCoreDependsOnNoWireServerOrMemory() {
    noClasses()
        .that()
        .resideOutsideOfPackages(WHAT_VARIES)
        .and()
        .resideOutsideOfPackages("..specimens..", "..init..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(WHAT_VARIES)
        .check(MAIN);
  }

  /** A name in a string, such as that of a server to look up, is no dependency between classes. */
  @Test
  void theCoreNamesNoServerAndNoMemory() throws IOException {
    Pattern names =
        Pattern.compile(
            "(?i:[rj]edis|chroma|postgres|conversation|long.?term|checkpoint)|RESP|Resp[A-Z]");
    Pattern free = Pattern.compile("wires|servers|memories|specimens|init|rehearsal");
    Path internal = SOURCES.resolve("internal");
    List<String> mentions = new ArrayList<>();
    for (Path file : sources(internal)) {
      if (!free.matcher(internal.relativize(file).getName(0).toString()).matches()) {
        Files.readAllLines(file).stream()
            .filter(names.asPredicate())
            .forEach(line -> mentions.add(file.getFileName() + ": " + line.strip()));
      }
    }

    assertThat(mentions).isEmpty();
  }

  @Test
  void wiresAndMemoriesStandAlone() {
    slices().matching("..wires.(*)..").should().notDependOnEachOther().check(MAIN);
    slices().matching("..memories.(*)..").should().notDependOnEachOther().check(MAIN);
    noClasses()
        .that()
        .resideInAnyPackage("..wires..", "..memories..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("..servers..")
        .check(MAIN);
  }

  /** The public {@code Scenario} is a handle for the internal one, and so shares its name. */
  @Test
  void noTwoClassesHaveOneName() throws IOException {
    assertThat(sources(SOURCES))
        .filteredOn(file -> !file.equals(SOURCES.resolve("Scenario.java")))
        .map(file -> file.getFileName().toString())
        .filteredOn(name -> !name.equals("package-info.java"))
        .doesNotHaveDuplicates();
  }

  @Test
  void theModelsTheCheckerAndTheShrinkerDoNoInputOrOutput() {
    noClasses()
        .that()
        .resideInAnyPackage("..model..", "..check..", "..scenario..", "..shrink..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(INPUT_AND_OUTPUT)
        .orShould()
        .dependOnClassesThat()
        .resideInAnyPackage("..run..", "..gate..")
        .check(MAIN);
  }

  @Test
  void theStateMachineOfARunHasNoThreadClockOrSocket() {
    noClasses()
        .that()
        .resideInAPackage("..run.schedule..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(INPUT_AND_OUTPUT)
        .orShould()
        .dependOnClassesThat()
        .haveNameMatching(
            "java\\.lang\\.(Thread|System)|java\\.time\\.(Clock|Instant)|java\\.util\\.concurrent\\..*")
        .check(MAIN);
  }

  @Test
  void theEngineKnowsNoLayerAndNoSpecimen() {
    noClasses()
        .that()
        .resideOutsideOfPackages("..stores..", "..specimens..", "..cli..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("..stores..", "..specimens..")
        .check(MAIN);
  }

  /** They share only the HTTP client, which knows nothing of what it carries. */
  @Test
  void theCorrectLayersShareNoLogicWithTheModel() {
    noClasses()
        .that()
        .resideInAnyPackage("..stores..", "..adapter..")
        .should()
        .dependOnClassesThat(
            resideInAPackage("dev.recallcheck.internal..")
                .and(resideOutsideOfPackage("dev.recallcheck.internal.http")))
        .check(MAIN);
  }

  /** What users implement is kept for good, so it stays small and stands alone. */
  @Test
  void theSpiHasAtMostTenTypesAndDependsOnNothingInternal() {
    assertThat(MAIN.getPackage("dev.recallcheck.spi").getClasses())
        .filteredOn(type -> type.getModifiers().contains(JavaModifier.PUBLIC))
        .hasSizeLessThanOrEqualTo(10);
    noClasses()
        .that()
        .resideInAPackage("..spi..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("..internal..")
        .check(MAIN);
  }

  @Test
  void onlyLayersAndTheirServerUseJedis() {
    noClasses()
        .that()
        .resideOutsideOfPackages("..stores..", "..specimens..", "..servers.redis..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("redis.clients..")
        .check(MAIN);
  }

  @Test
  void jqwikStaysInOnePackageAndThePublicClasses() {
    noClasses()
        .that()
        .resideOutsideOfPackages("..generate..", "dev.recallcheck", "dev.recallcheck.spi")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("net.jqwik..")
        .check(MAIN);
  }

  private static List<Path> sources(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(file -> file.toString().endsWith(".java")).toList();
    }
  }
}
