package dev.recallcheck.internal.format;

import dev.recallcheck.internal.Secrets;
import dev.recallcheck.internal.SetupException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionEndEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.MappingStartEvent;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;

/**
 * Makes nodes of the events that SnakeYAML parses from a contract. No tag makes an object, and
 * scalars stay text: YAML guesses types in surprising ways, such as 010 for eight.
 */
final class YamlReader {
  private static final int LONGEST_REASON = 200;
  private static final int MOST_ALIASES = 50;

  private final String file;
  private final Iterator<Event> events;
  private final Map<String, Anchored> anchors = new HashMap<>();
  private int values;
  private int aliases;

  /** An alias is counted as all the values that it stands for. */
  private record Anchored(Node node, int values) {}

  YamlReader(String text, String file) {
    // Web pages leave no-break spaces, which YAML takes for letters, and editors leave tabs.
    String spaced = text.replace('\u00a0', ' ').replace('\t', ' ');
    this.file = file;
    this.events = new Yaml().parse(new StringReader(spaced)).iterator();
  }

  /** The documents that are not empty. */
  List<Node> documents() {
    try {
      List<Node> roots = new ArrayList<>();
      while (events.hasNext()) {
        if (events.next() instanceof NodeEvent root) {
          roots.add(node(root, at(root, FileType.CONTRACT.rootName()), 0));
        }
      }
      return roots.stream().filter(root -> root.value() != null).toList();
    } catch (MarkedYAMLException e) {
      // A bracket or a quote that is never closed shows only at the end of the file.
      Mark opened = e.getContextMark();
      String context = opened == null ? "" : e.getContext() + " in line " + (opened.getLine() + 1);
      throw invalid(e.getProblemMark().getLine() + 1, (e.getProblem() + " " + context).strip());
    } catch (YAMLException | IllegalArgumentException | IndexOutOfBoundsException e) {
      // SnakeYAML throws the last two on an escape past Unicode and on half a surrogate pair.
      throw invalid(0, String.valueOf(e.getMessage()));
    }
  }

  private SetupException invalid(int line, String reason) {
    return Node.error(
        file, line, "not valid YAML: " + Show.cut(Secrets.hide(reason), LONGEST_REASON));
  }

  private Node at(Event event, String name) {
    return new Node(file, event.getStartMark().getLine() + 1, name, null);
  }

  private Node node(Event event, Node place, int depth) {
    String anchor = ((NodeEvent) event).getAnchor();
    if (event instanceof AliasEvent) {
      return alias(anchor, place, depth);
    }
    int before = values;
    FileType.CONTRACT.requireRoom(++values, depth, place.file(), place.line());
    Node node =
        event instanceof ScalarEvent scalar
            ? scalar(scalar, place)
            : collection(event, place, depth + 1);
    anchors.put(anchor, new Anchored(node, values - before));
    return node;
  }

  private Node alias(String anchor, Node place, int depth) {
    Anchored anchored = anchors.get(anchor);
    if (anchored == null) {
      throw invalid(place.line(), "found undefined alias " + anchor);
    }
    if (++aliases > MOST_ALIASES) {
      throw place.error("the contract has more than " + MOST_ALIASES + " aliases");
    }
    values += anchored.values();
    FileType.CONTRACT.requireRoom(values, depth, place.file(), place.line());
    return place.holding(anchored.node().value());
  }

  private static Node scalar(ScalarEvent scalar, Node place) {
    String text = scalar.getValue();
    boolean nothing = text.isEmpty() || (scalar.isPlain() && text.matches("~|null|Null|NULL"));
    return nothing ? place : place.holding(text);
  }

  private Node collection(Event start, Node place, int depth) {
    List<Node> list = new ArrayList<>();
    Map<String, Node> map = new LinkedHashMap<>();
    boolean isMap = start instanceof MappingStartEvent;
    for (Event next = events.next(); !(next instanceof CollectionEndEvent); next = events.next()) {
      if (!isMap) {
        list.add(node(next, at(next, Node.itemName(place.name())), depth));
      } else if (next instanceof ScalarEvent key) {
        node(events.next(), at(key, key.getValue()), depth).addTo(map);
      } else {
        throw at(next, "").error("a key must be a word");
      }
    }
    return place.holding(isMap ? map : list);
  }
}
