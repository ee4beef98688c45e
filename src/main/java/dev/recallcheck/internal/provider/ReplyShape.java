package dev.recallcheck.internal.provider;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recallcheck.internal.model.Token;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * How the chat model words a reply. It travels in the path of the model's URL, so that a framework
 * needs to know nothing of it.
 *
 * @param parts under the names {@code whole}, {@code item} and {@code from}, as far as the adapter
 *     has chosen them
 */
record ReplyShape(Map<String, String> parts) {
  static final ReplyShape USUAL = new ReplyShape(Map.of());
  private static final Pattern IN_PATH = Pattern.compile("/(whole|item|from)\\.([\\w=-]*)(?=/)");

  static ReplyShape inPath(String path) {
    ReplyShape shape = USUAL;
    for (MatchResult part : IN_PATH.matcher(path).results().toList()) {
      shape =
          shape.with(
              part.group(1), new String(Base64.getUrlDecoder().decode(part.group(2)), UTF_8));
    }
    return shape;
  }

  ReplyShape with(String name, String text) {
    Map<String, String> changed = new TreeMap<>(parts);
    changed.put(name, text);
    return new ReplyShape(changed);
  }

  String path() {
    Base64.Encoder encoder = Base64.getUrlEncoder().withoutPadding();
    return parts.entrySet().stream()
        .map(
            part ->
                "/" + part.getKey() + "." + encoder.encodeToString(part.getValue().getBytes(UTF_8)))
        .collect(Collectors.joining());
  }

  /** The tokens that the reply to a prompt names. */
  List<String> tokens(String prompt) {
    int from = parts.containsKey("from") ? prompt.lastIndexOf(parts.get("from")) : 0;
    return Token.allIn(prompt.substring(Math.max(0, from)));
  }

  String reply(List<String> tokens, boolean json) {
    String item = parts.getOrDefault("item", json ? "\"%s\"" : "%s");
    String items =
        tokens.stream().map(token -> item.replace("%s", token)).collect(Collectors.joining(", "));
    return parts
        .getOrDefault("whole", json ? "{\"facts\": [%s]}" : "Mentioned: %s.")
        .replace("%s", items);
  }
}
