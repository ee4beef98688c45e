package dev.recallcheck;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses MAIN = new ClassFileImporter().importPath("target/classes");

  @Test
  void thePackagesHaveNoCycle() {
    slices().matching("dev.(**)").should().beFreeOfCycles().check(MAIN);
  }

  @Test
  void theModelAndTheCheckerDoNoInputOrOutput() {
    noClasses()
        .that()
        .resideInAnyPackage("..model..", "..check..", "..scenario..", "..shrink..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "java.io..",
            "java.nio..",
            "java.net..",
            "com.fasterxml..",
            "..run..",
            "..gate..",
            "..server..")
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

  @Test
  void theCorrectLayersShareNoLogicWithTheModel() {
    noClasses()
        .that()
        .resideInAnyPackage("..stores..", "..adapter..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.recallcheck.internal..")
        .check(MAIN);
  }

  @Test
  void onlyLayersUseJedis() {
    noClasses()
        .that()
        .resideOutsideOfPackages("..stores..", "..specimens..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("redis.clients..")
        .check(MAIN);
  }

  @Test
  void jqwikStaysInOnePackageAndOnePublicClass() {
    noClasses()
        .that()
        .resideOutsideOfPackage("..generate..")
        .and()
        .doNotHaveSimpleName("RecallArbitraries")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("net.jqwik..")
        .check(MAIN);
  }
}
