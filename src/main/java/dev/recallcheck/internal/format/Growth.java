package dev.recallcheck.internal.format;

import java.util.Locale;
import java.util.Map;

/** The rules under which a parser builds one tree of nodes, whatever its syntax. */
public final class Growth {
  public static final String SCHEMA = "$schema";

  private static final int DEEPEST = 100;
  private static final int LONGEST_NAME = 80;

  private final FileType content;
  private int values;

  Growth(FileType content) {
    this.content = content;
  }

  int values() {
    return values;
  }

  /** Counts more values at this place. */
  void add(int count, Node place, int depth) {
    if (depth > DEEPEST) {
      throw place.error("values are nested more than " + DEEPEST + " deep");
    }
    values += count;
    if (values > content.mostValues()) {
      throw place.error(
          String.format(
              Locale.ROOT,
              "%s has more than %,d values",
              content == FileType.HISTORY ? "an entry" : "the " + content,
              content.mostValues()));
    }
  }

  /** Puts a node under its name. At the top, {@code $schema} is for editors, and is passed over. */
  static void put(Map<String, Node> map, Node child, int depth) {
    boolean forEditors = depth == 0 && child.name().equals(SCHEMA);
    if (!forEditors && map.put(child.name(), child) != null) {
      throw child.error("the key " + Show.quoted(child.name()) + " is given twice");
    }
  }

  /** What the items of a list are called. Each list has a copy, so it has to stay short. */
  static String itemName(Node list) {
    return list.name().length() > LONGEST_NAME ? "an item" : "an item of " + list.name();
  }
}
