package dev.recallcheck.internal.init;

import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** A language that there are templates for, with the files that they become. */
public enum Language {
  JAVA(
      "src/test/java/MemoryAdapter.java",
      "src/test/java/MemoryTest.java",
      List.of("pom.xml", "build.gradle.kts", "build.gradle")),
  PYTHON(
      "memory_adapter.py",
      "test_memory.py",
      List.of("requirements.txt", "pyproject.toml", "setup.py", "Pipfile")),
  NODE("memory-adapter.mjs", "memory.test.mjs", List.of("package.json"));

  final String adapter;
  final String test;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> buildFiles;

  Language(String adapter, String test, List<String> buildFiles) {
    this.adapter = adapter;
    this.test = test;
    this.buildFiles = buildFiles;
  }

  /** The first language with a build file in the folder, else Java. */
  public static Language of(Path folder) {
    return Arrays.stream(values())
        .filter(language -> language.buildFileIn(folder).isPresent())
        .findFirst()
        .orElse(JAVA);
  }

  String newBuildFile() {
    return buildFiles.get(0);
  }

  Optional<String> buildFileIn(Path folder) {
    return buildFiles.stream()
        .filter(name -> Files.exists(folder.resolve(name), LinkOption.NOFOLLOW_LINKS))
        .findFirst();
  }
}
