package dev.recallcheck.controls;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.Message;
import java.io.UncheckedIOException;
import java.util.List;

/** How the conversation controls spell keys and messages. */
final class Codec {
  private static final ObjectMapper JSON = new ObjectMapper();

  private Codec() {}

  /** The user's length says where the session begins, whatever either contains. */
  static String key(Context context, String user, String session) {
    return context.namespace() + "/" + user.length() + "/" + user + "/" + session;
  }

  static String encode(Object messageOrList) {
    try {
      return JSON.writeValueAsString(messageOrList);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  static String[] encodeEach(List<Message> messages) {
    return messages.stream().map(Codec::encode).toArray(String[]::new);
  }

  static Message message(String json) {
    return decode(json, Message.class);
  }

  static List<Message> messages(List<String> items) {
    return items.stream().map(Codec::message).toList();
  }

  /** A whole conversation from one value, which is null for a missing key. */
  static List<Message> conversation(String json) {
    return json == null ? List.of() : List.of(decode(json, Message[].class));
  }

  private static <T> T decode(String json, Class<T> type) {
    try {
      return JSON.readValue(json, type);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
