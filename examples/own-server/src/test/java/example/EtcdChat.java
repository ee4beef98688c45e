package example;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.Message;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** One key for each conversation, which is written only if it has not changed since it was read. */
class EtcdChat implements ConversationMemory {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  final URI url;

  EtcdChat(Context context) {
    this.url = context.url();
  }

  /** Jackson writes each byte array in base64, as etcd wants it. */
  static JsonNode post(URI url, String call, Map<String, ?> body) throws Exception {
    HttpRequest request =
        HttpRequest.newBuilder(url.resolve("/v3/kv/" + call))
            .POST(HttpRequest.BodyPublishers.ofByteArray(JSON.writeValueAsBytes(body)))
            .build();
    HttpResponse<String> reply = HTTP.send(request, HttpResponse.BodyHandlers.ofString());
    if (reply.statusCode() != 200) {
      throw new IOException("etcd answered " + reply.statusCode() + ": " + reply.body());
    }
    return JSON.readTree(reply.body());
  }

  private static byte[] key(String user, String session) throws IOException {
    return JSON.writeValueAsBytes(List.of(user, session));
  }

  private JsonNode read(byte[] key) throws Exception {
    return post(url, "range", Map.of("key", key)).path("kvs").path(0);
  }

  private static List<String> texts(JsonNode entry) throws IOException {
    return entry.isMissingNode()
        ? List.of()
        : List.of(JSON.readValue(entry.get("value").binaryValue(), String[].class));
  }

  @Override
  public void append(String user, String session, List<Message> messages) throws Exception {
    byte[] key = key(user, session);
    for (boolean written = false; !written; ) {
      JsonNode old = read(key);
      List<String> all = new ArrayList<>(texts(old));
      messages.forEach(message -> all.add(message.content()));
      written = write(key, JSON.writeValueAsBytes(all), old.path("mod_revision").asLong());
    }
  }

  boolean write(byte[] key, byte[] value, long revision) throws Exception {
    Map<String, ?> unchanged = Map.of("key", key, "target", "MOD", "mod_revision", revision);
    Map<String, ?> put = Map.of("request_put", Map.of("key", key, "value", value));
    return post(url, "txn", Map.of("compare", List.of(unchanged), "success", List.of(put)))
        .path("succeeded")
        .asBoolean();
  }

  @Override
  public List<Message> history(String user, String session) throws Exception {
    return texts(read(key(user, session))).stream().map(Message::of).toList();
  }

  /** The mistake: it writes without comparing the revision. */
  static final class Overwriting extends EtcdChat {
    Overwriting(Context context) {
      super(context);
    }

    @Override
    boolean write(byte[] key, byte[] value, long revision) throws Exception {
      post(url, "put", Map.of("key", key, "value", value));
      return true;
    }
  }
}
