package dev.recallcheck.internal.page;

import dev.recallcheck.internal.format.Show;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * An element of HTML or XML. Names of tags and attributes are ours; every text and value is
 * escaped, and loses the characters that XML forbids or that would reorder a line.
 */
public final class Element {
  private final String name;
  private final StringBuilder attributes = new StringBuilder();
  private final List<Object> content = new ArrayList<>();

  public Element(String name) {
    this.name = name;
  }

  /** Adds a child, and returns that child. */
  public Element add(String childName) {
    Element child = new Element(childName);
    content.add(child);
    return child;
  }

  /** The same, with the classes by which the style sheet knows the child. */
  public Element add(String childName, String classes) {
    return add(childName).with("class", classes);
  }

  public Element with(String attribute, Object value) {
    attributes.append(" " + attribute + "=\"" + escaped(value.toString()) + "\"");
    return this;
  }

  public Element text(String text) {
    Stream<String> lines = Stream.of(text.split("\n", -1));
    content.add(lines.map(Element::escaped).collect(Collectors.joining("\n")));
    return this;
  }

  /** Adds an item to this list for each text. */
  public void items(List<String> texts) {
    texts.forEach(text -> add("li").text(text));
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
    String inner = content.stream().map(Object::toString).collect(Collectors.joining());
    return "<" + name + attributes + ">" + inner + "</" + name + ">";
  }
}
