package dev.recallcheck.internal.gate;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An HTTP request as a move. Its texts are made only when asked for, which is seldom. */
final class HttpMove implements Move {
  private static final Pattern DATABASE =
      Pattern.compile("^/api/v2/tenants/[^/]+/databases/[^/]+/(collections/[0-9a-fA-F-]{36}/)?");
  private static final Pattern VECTORS = Pattern.compile("\"(query_)?embeddings\"\\s*:\\s*\\[");
  private static final Pattern LINE_BREAK = Pattern.compile("[\\r\\n]\\s*");

  private final HttpCall call;
  private final byte[] body;
  private byte @Nullable [] frame;
  private @Nullable HttpReply decoded;

  HttpMove(HttpCall call, byte[] body) {
    this.call = call;
    this.body = call.head().decode(body);
  }

  @Override
  public Relay refusal() {
    return call.answer(
        "503 Service Unavailable", HttpReply.error("Unavailable", "The service is unavailable"));
  }

  @Override
  public synchronized void answer(byte[] reply) {
    frame = reply;
    decoded = null;
  }

  /** Chroma's paths are shortened, as a collection's id differs from run to run. */
  @Override
  public String verb() {
    return call.method() + " " + DATABASE.matcher(call.path()).replaceFirst("");
  }

  @Override
  public String request() {
    String query = call.target().substring(call.path().length());
    return line(verb() + query, new String(body, UTF_8));
  }

  @Override
  public String payload() {
    // Vectors would crowd out the ids and the metadata that follow them.
    String text = withoutVectors(new String(body, UTF_8), Text.PAYLOAD);
    return Text.cut(text.isEmpty() ? call.target() : call.target() + " " + text, Text.PAYLOAD);
  }

  @Override
  public @Nullable String reply() {
    HttpReply reply = decoded();
    return reply == null ? null : line(Integer.toString(reply.status()), reply.body());
  }

  @Override
  public byte @Nullable [] key() {
    return null;
  }

  @Override
  public boolean declined() {
    HttpReply reply = decoded();
    int status = reply == null ? 0 : reply.status();
    return status == 409 || status == 423 || status == 429;
  }

  @Override
  public boolean commutesWith(Exchange other) {
    if (!(other instanceof HttpMove that)) {
      return false;
    }
    String mine = collection();
    String theirs = that.collection();
    return (reads() && that.reads()) || (mine != null && theirs != null && !mine.equals(theirs));
  }

  /** Outside Chroma, a POST may be a search. */
  @Override
  public boolean writes() {
    return verb().matches("(PUT|PATCH|DELETE) .*|POST (add|upsert|update|delete)");
  }

  @Override
  public boolean reads() {
    return call.method().equals("GET")
        || (collection() != null
            && (call.path().endsWith("/get") || call.path().endsWith("/query")));
  }

  /** The Chroma collection whose records it concerns, if any. */
  private @Nullable String collection() {
    Matcher path = DATABASE.matcher(call.path());
    return path.find() ? path.group(1) : null;
  }

  @Override
  public int replyHash() {
    HttpReply reply = decoded();
    return reply == null ? 0 : 31 * reply.body().hashCode() + reply.status();
  }

  @Override
  public String toString() {
    return request();
  }

  private synchronized @Nullable HttpReply decoded() {
    byte[] bytes = frame;
    if (decoded == null && bytes != null) {
      decoded = HttpReply.of(bytes, call.isBodiless());
    }
    return decoded;
  }

  private static String line(String start, String body) {
    String text = LINE_BREAK.matcher(withoutVectors(body, Text.PAYLOAD)).replaceAll("");
    return Text.line(text.isEmpty() ? start : start + " " + text);
  }

  private static String withoutVectors(String json, int limit) {
    var out = new StringBuilder();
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
    return Text.cut(out.append(json, at, Math.min(json.length(), at + limit + 1)), limit);
  }
}
