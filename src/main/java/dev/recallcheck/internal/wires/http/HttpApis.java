package dev.recallcheck.internal.wires.http;

import dev.recallcheck.internal.gate.Excerpts;
import java.util.List;
import java.util.ServiceLoader;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What all the {@link HttpApi}s together know about a request. */
final class HttpApis {
  private static final List<HttpApi> ALL =
      ServiceLoader.load(HttpApi.class, HttpApi.class.getClassLoader()).stream()
          .map(ServiceLoader.Provider::get)
          .toList();

  private static final Pattern VECTORS =
      Pattern.compile(
          ALL.stream()
              .flatMap(api -> api.vectorKeys().stream())
              .map(Pattern::quote)
              .collect(Collectors.joining("|", "\"(", ")\"\\s*:\\s*\\[")));

  private HttpApis() {}

  static HttpExchange exchange(HttpRequest request, byte[] body) {
    return ALL.stream()
        .flatMap(api -> api.exchange(request, body).stream())
        .findFirst()
        .orElseGet(() -> new HttpExchange(request, body));
  }

  static boolean isHandshake(HttpRequest request) {
    return ALL.stream().anyMatch(api -> api.isHandshake(request));
  }

  static String withoutVectors(String json) {
    int limit = Excerpts.VALUES;
    StringBuilder out = new StringBuilder();
    Matcher vectors = VECTORS.matcher(json);
    int at = 0;
    while (out.length() < limit && vectors.find(at)) {
      out.append(json, at, vectors.end()).append("...]");
      at = vectors.end();
      // Vectors are numbers or base64, so no bracket is inside a string.
      for (int depth = 1; depth > 0 && at < json.length(); at++) {
        depth += json.charAt(at) == '[' ? 1 : json.charAt(at) == ']' ? -1 : 0;
      }
    }
    return Excerpts.cut(out.append(json, at, Math.min(json.length(), at + limit + 1)), limit);
  }
}
