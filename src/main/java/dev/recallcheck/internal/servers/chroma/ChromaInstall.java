package dev.recallcheck.internal.servers.chroma;

import dev.recallcheck.internal.launch.InstallFolder;
import dev.recallcheck.internal.launch.InstallableType;
import dev.recallcheck.internal.launch.Installer.Route;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The ways to get Chroma. The server is native code in the wheel, and needs no other package. */
final class ChromaInstall {
  static final String VERSION = "1.5.5";

  private static final String PACKAGE = "chromadb==" + VERSION;
  private static final String FOLDER = "chroma-" + VERSION;
  private static final String WHAT = "Chroma " + VERSION + " from PyPI";

  private static final List<Route> ROUTES =
      List.of(
          new Route(FOLDER, WHAT + " with pip", List.of("python3", "python"), ChromaInstall::pip),
          new Route(FOLDER, WHAT + " with uv", List.of("uv"), ChromaInstall::uv),
          new Route(
              FOLDER,
              WHAT + " with a Python from conda-forge",
              InstallFolder.CONDA_TOOLS,
              (tool, folder) ->
                  pip(Path.of(folder.conda(tool, "python", "python=3.12", "pip")), folder)));

  static final InstallableType.Distribution DISTRIBUTION =
      new InstallableType.Distribution(
          "chroma",
          "chromadb/chroma:" + VERSION,
          ROUTES,
          "Run `pip install %s` with Python 3.9 or later, start Docker,".formatted(PACKAGE)
              + " or give the URL of an empty Chroma database.");

  /** Skips Chroma's Python client, whose import takes ten times as long as the server's start. */
  private static final String MAIN =
      "import sys; sys.path.insert(0, sys.argv[1]); import chromadb_rust_bindings as b;"
          + " b.cli(['chroma'] + sys.argv[2:])";

  /** The interpreter itself: shims are slow, and virtual environments come and go. */
  private static final String FIND_INTERPRETER =
      "import os, sys; open('interpreter', 'wb').write(os.fsencode(os.path.realpath(sys.executable)))";

  private ChromaInstall() {}

  private static List<String> pip(Path python, InstallFolder folder) throws IOException {
    InstallFolder outsideVirtualEnvironments =
        folder.with("PIP_REQUIRE_VIRTUALENV", "0").with("PIP_USER", "0");
    List<String> pip = List.of(python.toString(), "-m", "pip", "install", "--no-compile");
    return install(pip, python.toString(), outsideVirtualEnvironments);
  }

  private static List<String> uv(Path uv, InstallFolder folder) throws IOException {
    List<String> find = List.of(uv.toString(), "python", "find", ">=3.9");
    // Any warnings come first.
    String python = folder.run(find).lines().reduce("", (earlier, later) -> later);
    return install(List.of(uv.toString(), "pip", "install", "--python", python), python, folder);
  }

  private static List<String> install(List<String> installer, String python, InstallFolder folder)
      throws IOException {
    String target = folder.path().resolve("packages").toString();
    folder.run(installer, "--no-deps", "--only-binary", ":all:", "--target", target, PACKAGE);
    folder.run(List.of(python, "-c", FIND_INTERPRETER));
    String interpreter = Files.readString(folder.temporary().resolve("interpreter"));
    return List.of(interpreter, "-I", "-S", "-c", MAIN, target);
  }
}
