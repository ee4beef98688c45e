package dev.recallcheck.internal.launch;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.format.Words;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.function.Predicate;

/** The types of server that there are, in the order in which help and messages list them. */
public final class ServerTypes {
  private static final List<ServerType> ALL =
      ServiceLoader.load(ServerType.class, ServerType.class.getClassLoader()).stream()
          .map(ServiceLoader.Provider::get)
          .toList();

  private ServerTypes() {}

  public static List<ServerType> all() {
    return ALL;
  }

  public static List<String> names() {
    return ALL.stream().map(ServerType::toString).toList();
  }

  /** Finds a type by its name, whatever the letter case. */
  public static Optional<ServerType> find(String name) {
    return ALL.stream().filter(type -> Words.same(type.toString(), name)).findFirst();
  }

  public static ServerType named(String name) {
    return find(name)
        .orElseThrow(
            () ->
                new SetupException(
                    "unknown server " + Show.quoted(name) + "; choose " + choice(names())));
  }

  /** The titles of the types that have an ability, as a choice: "A, B or C". */
  public static String titles(Predicate<ServerType> ability) {
    return choice(ALL.stream().filter(ability).map(ServerType::title).toList());
  }

  /** Joins words as "a, b or c". */
  public static String choice(List<String> words) {
    int last = words.size() - 1;
    return last < 1
        ? String.join("", words)
        : String.join(", ", words.subList(0, last)) + " or " + words.get(last);
  }
}
