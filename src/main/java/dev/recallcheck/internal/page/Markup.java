package dev.recallcheck.internal.page;

import dev.recallcheck.internal.format.Show;
import java.util.stream.Collectors;

/**
 * Writes HTML or XML. Names of tags and attributes are ours; every text and value is escaped, and
 * loses the characters that XML forbids or that would reorder a line.
 */
public final class Markup {
  private final StringBuilder out = new StringBuilder();

  /** {@code attributes} are names and values in turn. */
  public Markup tag(String name, Runnable content, String... attributes) {
    open(name, attributes).append('>');
    content.run();
    out.append("</").append(name).append('>');
    return this;
  }

  public Markup tag(String name, String text, String... attributes) {
    return tag(name, () -> text(text), attributes);
  }

  /** An element that has no content. */
  Markup empty(String name, String... attributes) {
    open(name, attributes).append("/>");
    return this;
  }

  Markup text(String text) {
    out.append(text.lines().map(Markup::escaped).collect(Collectors.joining("\n")));
    return this;
  }

  /** Only for what no user has a hand in. */
  public Markup verbatim(String ours) {
    out.append(ours);
    return this;
  }

  private StringBuilder open(String name, String... attributes) {
    out.append('<').append(name);
    for (int i = 0; i < attributes.length; i += 2) {
      out.append(' ').append(attributes[i]).append("=\"").append(escaped(attributes[i + 1]));
      out.append('"');
    }
    return out;
  }

  private static String escaped(String text) {
    return Show.visible(text)
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;");
  }

  @Override
  public String toString() {
    return out.toString();
  }
}
