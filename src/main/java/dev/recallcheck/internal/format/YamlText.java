package dev.recallcheck.internal.format;

import java.io.StringReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionEndEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.MappingStartEvent;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;

/**
 * Parses a contract's YAML into nodes. It takes only the parser's events, so no tag makes an
 * object, and scalars stay text: YAML guesses types in surprising ways, such as 010 for eight.
 */
final class YamlText {
  private static final int MOST_ALIASES = 50;
  private static final Set<String> NULLS = Set.of("~", "null", "Null", "NULL");

  private final Iterator<Event> events;
  private final String file;
  private final Growth growth = new Growth(FileType.CONTRACT);
  private final Map<String, Anchored> anchors = new HashMap<>();
  private int aliases;

  private record Anchored(@Nullable Object value, int values) {}

  private YamlText(String text, String file) {
    // Web pages leave no-break spaces, which YAML takes for letters, and editors leave tabs.
    String spaced = text.replace('\u00a0', ' ').replace('\t', ' ');
    this.events = new Yaml().parse(new StringReader(spaced)).iterator();
    this.file = file;
  }

  static Node one(String text, String file) {
    try {
      return new YamlText(text, file).document();
    } catch (MarkedYAMLException e) {
      boolean open = e.getProblem().matches("(?s).*(stream.end|end of stream).*");
      // Where the bracket or the quote was opened says more than the end of the file does.
      var mark = open && e.getContextMark() != null ? e.getContextMark() : e.getProblemMark();
      throw new Node(file, mark.getLine() + 1, "", null)
          .error(
              "not valid YAML: "
                  + (open
                      ? "the file is cut off, or a bracket or a quote is never closed"
                      : e.getProblem()));
    } catch (YAMLException | IllegalArgumentException | IndexOutOfBoundsException e) {
      // The parser lets the last two escape, on an escape past Unicode and on half a surrogate
      // pair.
      throw new Node(file, 0, "", null).error("not valid YAML: " + e.getMessage());
    }
  }

  private Node document() {
    Node root = null;
    while (events.hasNext()) {
      if (events.next() instanceof NodeEvent event) {
        Node node = node(event, "the contract", 0);
        if (root != null && node.value() != null) {
          throw node.error("there is more after the end of the contract");
        }
        root = node.value() == null ? root : node;
      }
    }
    if (root == null) {
      throw new Node(file, 0, "", null).error("the contract is empty");
    }
    return root;
  }

  private Node at(Event event, String name) {
    return new Node(file, event.getStartMark().getLine() + 1, name, null);
  }

  private Node node(Event event, String name, int depth) {
    return value((NodeEvent) event, at(event, name), depth);
  }

  private Node value(NodeEvent event, Node place, int depth) {
    if (event instanceof AliasEvent) {
      return alias(event.getAnchor(), place, depth);
    }
    int before = growth.values();
    growth.add(1, place, depth);
    Object value =
        event instanceof ScalarEvent scalar
            ? text(scalar)
            : event instanceof MappingStartEvent ? map(depth) : list(Growth.itemName(place), depth);
    if (event.getAnchor() != null) {
      anchors.put(event.getAnchor(), new Anchored(value, growth.values() - before));
    }
    return place.holding(value);
  }

  private Node alias(String name, Node place, int depth) {
    Anchored anchored = anchors.get(name);
    if (anchored == null) {
      throw place.error("the alias " + Show.quoted("*" + name) + " has no anchor before it");
    }
    if (++aliases > MOST_ALIASES) {
      throw place.error("the contract has more than " + MOST_ALIASES + " aliases");
    }
    growth.add(anchored.values(), place, depth);
    return place.holding(anchored.value());
  }

  private static @Nullable String text(ScalarEvent scalar) {
    String text = scalar.getValue();
    return text.isEmpty() || (scalar.isPlain() && NULLS.contains(text)) ? null : text;
  }

  private Map<String, Node> map(int depth) {
    Map<String, Node> map = new LinkedHashMap<>();
    for (Event key = events.next(); !(key instanceof CollectionEndEvent); key = events.next()) {
      if (!(key instanceof ScalarEvent name)) {
        throw at(key, "").error("a key must be a word");
      }
      Growth.put(map, value((NodeEvent) events.next(), at(key, name.getValue()), depth + 1), depth);
    }
    return map;
  }

  private List<Node> list(String name, int depth) {
    List<Node> list = new ArrayList<>();
    for (Event item = events.next(); !(item instanceof CollectionEndEvent); item = events.next()) {
      list.add(node(item, name, depth + 1));
    }
    return list;
  }
}
