package dev.recallcheck.internal.format;

import dev.recallcheck.internal.Secrets;
import dev.recallcheck.internal.SetupException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.resolver.Resolver;

/**
 * Makes nodes of the contract that SnakeYAML composes. No tag makes an object, and scalars stay
 * text: YAML guesses types in surprising ways, such as 010 for eight.
 */
final class YamlReader {
  private static final int LONGEST_REASON = 200;

  private final String file;
  private final Composer composer;
  private int values;

  YamlReader(String text, String file) {
    LoaderOptions options = new LoaderOptions();
    options.setNestingDepthLimit(FileType.DEEPEST);
    options.setTagInspector(tag -> true);
    // Web pages leave no-break spaces, which YAML takes for letters, and editors leave tabs.
    StreamReader spaced = new StreamReader(text.replace('\u00a0', ' ').replace('\t', ' '));
    this.file = file;
    this.composer = new Composer(new CountingParser(spaced, options), new Resolver(), options);
  }

  /** Stops the composer before it fills the heap. A value with its key is at most three events. */
  private final class CountingParser extends ParserImpl {
    private int events;

    CountingParser(StreamReader text, LoaderOptions options) {
      super(text, options);
    }

    @Override
    public Event getEvent() {
      Event event = super.getEvent();
      FileType.CONTRACT.requireRoom(++events / 3, at(event.getStartMark(), ""));
      return event;
    }
  }

  /** The documents that are not empty. */
  List<Node> documents() {
    try {
      List<Node> roots = new ArrayList<>();
      while (composer.checkNode()) {
        org.yaml.snakeyaml.nodes.Node document = composer.getNode();
        roots.add(node(document, at(document.getStartMark(), FileType.CONTRACT.rootName())));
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

  private Node at(Mark mark, String name) {
    return new Node(file, mark.getLine() + 1, name, null);
  }

  /** An alias is counted as all the values that it stands for. */
  private Node node(org.yaml.snakeyaml.nodes.Node yaml, Node place) {
    FileType.CONTRACT.requireRoom(++values, place);
    if (yaml.isTwoStepsConstruction()) {
      throw place.error(place.name() + " holds an alias of itself");
    }
    if (yaml instanceof ScalarNode scalar) {
      boolean nothing = scalar.getValue().isEmpty() || scalar.getTag().equals(Tag.NULL);
      return nothing ? place : place.holding(scalar.getValue());
    }
    if (yaml instanceof SequenceNode list) {
      return place.holding(
          list.getValue().stream()
              .map(item -> node(item, at(item.getStartMark(), place.itemName())))
              .toList());
    }
    Map<String, Node> map = new LinkedHashMap<>();
    for (NodeTuple entry : ((MappingNode) yaml).getValue()) {
      if (!(entry.getKeyNode() instanceof ScalarNode key)) {
        throw at(entry.getKeyNode().getStartMark(), "").error("a key must be a word");
      }
      node(entry.getValueNode(), at(key.getStartMark(), key.getValue())).addTo(map);
    }
    return place.holding(map);
  }
}
