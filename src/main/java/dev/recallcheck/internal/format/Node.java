package dev.recallcheck.internal.format;

import dev.recallcheck.internal.SetupException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A value in a user's file, which knows where it stands and so can say what is wrong with it. Keys
 * and choices match in any letter case.
 *
 * @param value a map of nodes, a list of nodes, a string, a long, a double, a boolean or null
 * @param digits a double as it was written; else null
 */
public record Node(
    String file, int line, String name, @Nullable Object value, @Nullable String digits) {
  /** The key with which an editor finds a file's schema. It means nothing to us. */
  public static final String SCHEMA = "$schema";

  private static final int LONGEST_NAME = 80;

  /** Arithmetic on a number takes time by the square of its length. */
  private static final int LONGEST_NUMBER = 100;

  public Node(String file, int line, String name, @Nullable Object value) {
    this(file, line, name, value, null);
  }

  /** Another value at the same place. */
  Node holding(@Nullable Object other) {
    return new Node(file, line, name, other);
  }

  /** Puts it into a map, under its name. */
  void addTo(Map<String, Node> map) {
    if (map.put(name, this) != null) {
      throw error("the key " + Show.quoted(name) + " is given twice");
    }
  }

  /** What the items of a list are called. Each list has a copy, so it has to stay short. */
  static String itemName(String name) {
    return name.length() > LONGEST_NAME ? "an item" : "an item of " + name;
  }

  public SetupException error(String problem) {
    return error(file, line, problem);
  }

  /** An error in a file. The line is 0 if it is about the whole file. */
  public static SetupException error(String file, int line, String problem) {
    String place = file.isEmpty() ? "" : file + (line > 0 ? ", line " + line : "") + ": ";
    return new SetupException(Show.visible(place + problem));
  }

  public SetupException expected(String what) {
    String collection = isMap() ? "a map" : "a list";
    String found = isScalar() ? Show.quoted(String.valueOf(value)) : collection;
    return error(name + " must be " + what + ", not " + (value == null ? "nothing" : found));
  }

  public boolean isMap() {
    return value instanceof Map;
  }

  private boolean isScalar() {
    return value != null && !isMap() && !(value instanceof List);
  }

  /** Whether it says "there is none". */
  public boolean isNone() {
    return value == null || (value instanceof String text && Words.fold(text).equals("none"));
  }

  @SuppressWarnings("unchecked") // A map in a node holds only nodes, each under its name.
  public Map<String, Node> entries() {
    if (!(value instanceof Map)) {
      throw expected("a map of keys and values");
    }
    return (Map<String, Node>) value;
  }

  /** Refuses keys other than these, and one key given twice. */
  public Node only(String... keys) {
    return only(Arrays.asList(keys));
  }

  public Node only(Collection<String> keys) {
    if (keys.containsAll(entries().keySet())) {
      return this;
    }
    List<String> known = keys.stream().map(Words::fold).toList();
    Set<String> seen = new HashSet<>();
    for (Node node : entries().values()) {
      String key = Words.fold(node.name);
      if (!known.contains(key) && !key.equals(SCHEMA)) {
        String hint = Words.suggestion(node.name, keys);
        String help = hint.isEmpty() ? "; the keys are " + String.join(", ", keys) : hint;
        throw node.error("unknown key " + Show.quoted(node.name) + help);
      }
      if (!seen.add(key)) {
        throw node.error("the key " + Show.quoted(node.name) + " is given twice");
      }
    }
    return this;
  }

  /** The value under a key, even if it is null. */
  public Optional<Node> entry(String key) {
    Node exact = entries().get(key);
    if (exact != null) {
      return Optional.of(exact);
    }
    for (Node node : entries().values()) {
      if (Words.same(node.name, key)) {
        return Optional.of(node);
      }
    }
    return Optional.empty();
  }

  /** The value under a key, or a node that holds null if the key is missing. */
  public Node entryOrEmpty(String key) {
    return entry(key).orElseGet(() -> new Node(file, line, key, null));
  }

  /** Gives the map this text under a key where it has no value. */
  public void fill(String key, String text) {
    String spelt = entry(key).map(Node::name).orElse(key);
    if (optional(key).isEmpty()) {
      entries().put(spelt, new Node(file, line, spelt, text));
    }
  }

  public Optional<Node> optional(String key) {
    return entry(key).filter(node -> node.value != null);
  }

  public Node required(String key) {
    Node node = entry(key).orElse(null);
    if (node == null) {
      throw error(name + " has no " + Show.quoted(key));
    }
    if (node.value == null) {
      throw node.error(node.name + " has no value");
    }
    return node;
  }

  /** Whether a key is there, and says true. */
  public boolean flag(String key) {
    return optional(key).map(Node::bool).orElse(false);
  }

  @SuppressWarnings("unchecked") // A list in a node holds only nodes.
  public List<Node> list() {
    if (!(value instanceof List)) {
      throw expected("a list");
    }
    return (List<Node>) value;
  }

  /** A list of words, which may also be written as one word, as words with commas, or as "none". */
  public List<Node> words() {
    if (value instanceof List) {
      return list();
    }
    return isNone()
        ? List.of()
        : Stream.of(text().split(",")).map(word -> holding(word.strip())).toList();
  }

  public String text() {
    if (value instanceof String text) {
      return text;
    }
    if (!isScalar()) {
      throw expected("text");
    }
    return digits != null ? digits : String.valueOf(value);
  }

  /** Text that was written as text, not as a number or a boolean. */
  public String string() {
    if (!(value instanceof String text)) {
      throw isScalar() ? error(name + " must be text, not " + value) : expected("text");
    }
    return text;
  }

  public long whole(long least, long most) {
    // In much of the world 1.000 is a thousand.
    if (value instanceof String text && text.strip().matches("\\d{1,3}([.,]\\d{3}){1,9}")) {
      throw expected("a whole number without separators");
    }
    long number = decimal("a whole number", BigDecimal::longValueExact);
    if (number < least || number > most) {
      throw expected("from " + least + " to " + most);
    }
    return number;
  }

  private <T> T decimal(String what, Function<BigDecimal, T> convert) {
    String text = text().strip();
    if (text.length() > LONGEST_NUMBER) {
      throw expected("a number of at most " + LONGEST_NUMBER + " digits");
    }
    try {
      return convert.apply(new BigDecimal(text));
    } catch (NumberFormatException | ArithmeticException e) {
      throw expected(what);
    }
  }

  /** A string, a long, a double or a boolean. */
  public Object scalar() {
    if (value == null || !isScalar()) {
      throw expected("text, a number, true or false");
    }
    return value;
  }

  public int atLeast(int least) {
    return (int) whole(least, Integer.MAX_VALUE);
  }

  public double number(double least, double most) {
    double number =
        value instanceof Double given ? given : decimal("a number", BigDecimal::doubleValue);
    if (number < least || number > most) {
      throw expected("from " + least + " to " + most);
    }
    return number;
  }

  public boolean bool() {
    return switch (Words.fold(text())) {
      case "true", "yes", "on" -> true;
      case "false", "no", "off" -> false;
      default -> throw expected("true or false");
    };
  }

  public Duration duration() {
    try {
      return Durations.parse(text());
    } catch (IllegalArgumentException e) {
      throw error(name + ": " + e.getMessage());
    }
  }

  public <E extends Enum<E>> E choice(Class<E> type) {
    return Words.find(type, text())
        .orElseThrow(() -> expected("one of " + Words.list(EnumSet.allOf(type))));
  }

  public <E extends Enum<E>> Set<E> choices(Class<E> type) {
    Set<E> chosen = EnumSet.noneOf(type);
    words().forEach(word -> chosen.add(word.choice(type)));
    return chosen;
  }

  /** A map as plain JSON values, with its keys as they are. */
  public Map<String, @Nullable Object> plainMap() {
    Map<String, @Nullable Object> map = new LinkedHashMap<>();
    entries().forEach((key, node) -> map.put(key, node.plain()));
    return map;
  }

  public @Nullable Object plain() {
    if (value instanceof List) {
      List<@Nullable Object> items = new ArrayList<>();
      list().forEach(node -> items.add(node.plain()));
      return items;
    }
    return isMap() ? plainMap() : value;
  }
}
