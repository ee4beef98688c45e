package dev.recallcheck.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Redis's protocol in version 2, as a user would write it. */
class RespFraming implements Framing {
  private static final Set<String> READS = Set.of("GET", "LRANGE", "KEYS");

  @Override
  public WireRequest readRequest(DataInput client) throws IOException {
    String[] words = value(client).split(" ", 2);
    String details = words.length > 1 ? words[1] : "";
    if (Set.of("CLIENT", "HELLO", "MULTI").contains(words[0])) {
      return WireRequest.handshake(words[0]);
    }
    return READS.contains(words[0])
        ? WireRequest.read(words[0], details)
        : WireRequest.write(words[0], details);
  }

  @Override
  public String readReply(DataInput server, WireRequest asked) throws IOException {
    return value(server);
  }

  String value(DataInput in) throws IOException {
    String line = in.readLine();
    char type = line.charAt(0);
    int size = "$*".indexOf(type) < 0 ? -1 : Integer.parseInt(line.substring(1));
    if (size < 0) {
      return line.substring(1);
    }
    if (type == '$') {
      return bulk(in, size);
    }
    List<String> items = new ArrayList<>();
    for (int i = 0; i < size; i++) {
      items.add(value(in));
    }
    return String.join(" ", items);
  }

  String bulk(DataInput in, int size) throws IOException {
    byte[] bytes = new byte[size + 2];
    in.readFully(bytes);
    return new String(bytes, 0, size, UTF_8);
  }
}
