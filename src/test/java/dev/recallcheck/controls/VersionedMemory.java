package dev.recallcheck.controls;

import dev.recallcheck.adapter.ConflictException;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.Message;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** An append is refused unless the row still has the version that this instance last saw. */
class VersionedMemory extends OneRowMemory {
  private static final String IF_UNCHANGED =
      UPSERT + "excluded.messages WHERE chats.version = ? RETURNING messages, version";

  private final Map<UUID, Long> seen = new ConcurrentHashMap<>();

  VersionedMemory(Context context) throws SQLException {
    super(context);
  }

  @Override
  public void append(String user, String session, List<Message> messages) throws SQLException {
    UUID id = id(user, session);
    Long known = seen.remove(id);
    Row held = super.load(id);
    long expected = known == null ? held.version() : known;
    Row written =
        run(IF_UNCHANGED, id, kept(held.messages(), messages), expected)
            .orElseThrow(() -> new ConflictException("version " + expected + " is stale"));
    seen.put(id, written.version());
  }

  @Override
  public void replace(String user, String session, List<Message> messages) throws SQLException {
    seen.remove(id(user, session));
    super.replace(user, session, messages);
  }

  @Override
  Row load(UUID id) throws SQLException {
    Row row = super.load(id);
    seen.put(id, row.version());
    return row;
  }

  /** It tries again, and so is correct without {@code conflicts: true}. */
  static final class Retrying extends VersionedMemory {
    Retrying(Context context) throws SQLException {
      super(context);
    }

    @Override
    public void append(String user, String session, List<Message> messages) throws SQLException {
      while (true) {
        try {
          super.append(user, session, messages);
          return;
        } catch (ConflictException ignored) {
          // The next try starts from the row as it is.
        }
      }
    }
  }
}
