package dev.recallcheck.internal.launch;

import static dev.recallcheck.internal.launch.ServerFixtures.bare;
import static dev.recallcheck.internal.launch.ServerFixtures.eventually;
import static dev.recallcheck.internal.launch.ServerFixtures.launch;
import static dev.recallcheck.internal.launch.ServerFixtures.script;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recallcheck.Commands;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.launch.Installer.Route;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InstallerTest {
  private final List<String> announced = new CopyOnWriteArrayList<>();
  @TempDir Path machine;

  /** A route whose package manager is this script, and whose product is a program that succeeds. */
  private Route route(String name, String packageManager) throws IOException {
    script(machine.resolve(name), packageManager);
    return route(name);
  }

  private static Route route(String name) {
    return new Route(
        name,
        "Thing from " + name,
        List.of(name),
        (tool, folder) -> {
          folder.run(List.of(tool.toString()));
          return List.of(script(folder.path().resolve("thing"), "exit 0").toString());
        });
  }

  /** Another run on the same machine. */
  static final class OtherRun {
    public static void main(String[] machine) {
      provide(Path.of(machine[0]), line -> {}, route("slow"));
    }
  }

  private List<String> provide(Route... routes) {
    return provide(machine, announced::add, routes);
  }

  private static List<String> provide(Path machine, Consumer<String> announce, Route... routes) {
    InstallableType.Distribution distribution =
        new InstallableType.Distribution("thing", "thing:1", List.of(routes), "Run this.");
    return new Installer("thing", distribution, bare(machine), announce).provide();
  }

  @Test
  void twoAtOnceInstallOnceAndSaySo() throws IOException {
    Route route = route("good", "exit 0");
    CompletableFuture<List<String>> other = CompletableFuture.supplyAsync(() -> provide(route));
    assertThat(provide(route)).isEqualTo(other.join());
    assertThat(announced).singleElement().asString().startsWith("Installing Thing from good into");
  }

  @Test
  void aRunWaitsForAnotherProcessAndTakesOverWhenThatIsKilled() throws Exception {
    Path pid = machine.resolve("pid");
    Route route = route("slow", "[ -f ~/pid ] || { echo $$ >~/pid; exec /bin/sleep 600; }");
    Process other = launch(OtherRun.class, machine.toString());
    try {
      eventually("the other run installs", () -> pid.toFile().length() > 0);
      ProcessHandle packageManager =
          ProcessHandle.of(Long.parseLong(Files.readString(pid).strip())).orElseThrow();
      CompletableFuture<List<String>> ours = CompletableFuture.supplyAsync(() -> provide(route));
      eventually("ours says what it does", () -> !announced.isEmpty());
      assertThat(announced).singleElement().asString().startsWith("Waiting for another run");
      other.destroyForcibly();
      assertThat(Path.of(ours.join().get(0))).isExecutable();
      Commands.awaitGone(packageManager);
    } finally {
      other.destroyForcibly();
    }
  }

  @Test
  void whatAnInterruptedInstallLeftIsReplaced() throws IOException {
    Path folder = Files.createDirectories(bare(machine).cache().resolve("good"));
    Path leftover = Files.createFile(folder.resolve("half-a-download"));
    assertThat(provide(route("good", "exit 0"))).containsExactly(folder + "/thing");
    assertThat(leftover).doesNotExist();
  }

  @Test
  void anInstallWhoseProgramIsGoneIsRepeated() throws IOException {
    Route route = route("good", "exit 0");
    Path program = Path.of(provide(route).get(0));
    Files.delete(program);
    provide(route);
    assertThat(program).isExecutable();
  }

  @Test
  void aFailedRouteGivesWayToTheNextAndIsNotTriedAgain() throws IOException {
    Route[] routes = {route("bad", "exit 1"), route("good", "exit 0")};
    assertThat(provide(routes)).isEqualTo(provide(routes));
    assertThat(announced).hasSize(2);
  }

  @Test
  void whenAllRoutesFailEachCauseIsGivenWithoutSecretsOrEscapes() throws IOException {
    Route route =
        route(
            "bad",
            "echo 'no route to https://me:hunter2@mirror.invalid/?token=hunter3 \u001b[2J'; exit 3");
    assertThatThrownBy(() -> provide(route))
        .isInstanceOf(SetupException.class)
        .hasMessageContainingAll("bad exited with status 3", "mirror.invalid", "Run this.")
        .hasMessageNotContainingAny("hunter", "\u001b");
  }

  @Test
  void aCacheThatCannotBeMadeIsExplained() throws IOException {
    Files.createFile(machine.resolve(".cache"));
    Route route = route("good", "exit 0");
    assertThatThrownBy(() -> provide(route)).hasMessageContaining("Set RECALLCHECK_CACHE");
  }
}
