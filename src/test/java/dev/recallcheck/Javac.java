package dev.recallcheck;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** Compiles source that the build does not, against the test classpath. An error fails the test. */
final class Javac {
  private Javac() {}

  static void compile(String name, String source, Path folder) throws IOException {
    compile(List.of(Files.writeString(folder.resolve(name + ".java"), source)), folder);
  }

  static void compile(List<Path> files, Path folder) {
    String classpath = System.getProperty("java.class.path");
    String[] arguments =
        Stream.concat(
                Stream.of(
                    "-proc:none", "-encoding", "UTF-8", "-cp", classpath, "-d", folder.toString()),
                files.stream().map(Path::toString))
            .toArray(String[]::new);
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    int exit = ToolProvider.getSystemJavaCompiler().run(null, null, errors, arguments);
    assertThat(exit).as("%s", errors.toString(UTF_8)).isZero();
  }

  /** Loads what was compiled into the folder. */
  static URLClassLoader loader(Path folder) throws IOException {
    return new URLClassLoader(new URL[] {folder.toUri().toURL()}, Javac.class.getClassLoader());
  }
}
