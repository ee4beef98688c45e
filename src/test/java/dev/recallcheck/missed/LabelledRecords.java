package dev.recallcheck.missed;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.stores.internal.StorageKeys;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** All users' records are in one hash, and a key of each one's metadata says whose it is. */
class LabelledRecords extends HashRecords {
  private static final String OWNER = "user_id";
  private static final String SWAP =
      """
      if redis.call('HGET', KEYS[1], ARGV[1]) ~= ARGV[2] then return 0 end
      redis.call('HSET', KEYS[1], ARGV[1], ARGV[3])
      return 1
      """;

  LabelledRecords(Context context) {
    super(context);
  }

  @Override
  public String put(Caller caller, MemoryRecord record) {
    refuseOwner(record.metadata());
    String labelled = encode(merged(record, Map.of(OWNER, caller.user())));
    pool.use(redis -> redis.hset(hash(caller), field(caller, record.id()), labelled));
    return record.id();
  }

  @Override
  public Optional<MemoryRecord> get(Caller caller, String id) {
    return record(held(caller, id)).map(LabelledRecords::unlabelled);
  }

  @Override
  public List<MemoryRecord> list(Caller caller) {
    return super.list(caller).stream()
        .filter(record -> caller.user().equals(record.metadata().get(OWNER)))
        .map(LabelledRecords::unlabelled)
        .toList();
  }

  @Override
  public void update(Caller caller, String id, String text, Map<String, Object> metadata) {
    Map<String, Object> changes = metadata == null ? Map.of() : metadata;
    checkUpdate(changes);
    for (String held = held(caller, id); held != null; held = held(caller, id)) {
      MemoryRecord record = merged(decode(held, MemoryRecord.class), changes);
      String changed = encode(text == null ? record : record.withText(text));
      List<String> arguments = List.of(field(caller, id), held, changed);
      if (pool.use(redis -> redis.eval(SWAP, List.of(hash(caller)), arguments)).equals(1L)) {
        return;
      }
    }
  }

  @Override
  public void delete(Caller caller, String id) {
    pool.use(redis -> redis.hdel(hash(caller), field(caller, id)));
  }

  @Override
  String hash(Caller caller) {
    return key("records");
  }

  void checkUpdate(Map<String, Object> changes) {
    refuseOwner(changes);
  }

  private String held(Caller caller, String id) {
    return pool.use(redis -> redis.hget(hash(caller), field(caller, id)));
  }

  private static String field(Caller caller, String id) {
    return StorageKeys.join(caller.user(), id);
  }

  private static void refuseOwner(Map<String, Object> metadata) {
    if (metadata.containsKey(OWNER)) {
      throw new IllegalArgumentException("the key " + OWNER + " is reserved");
    }
  }

  private static MemoryRecord merged(MemoryRecord record, Map<String, Object> changes) {
    Map<String, Object> metadata = new HashMap<>(record.metadata());
    metadata.putAll(changes);
    return record.withMetadata(metadata);
  }

  private static MemoryRecord unlabelled(MemoryRecord record) {
    Map<String, Object> metadata = new HashMap<>(record.metadata());
    metadata.remove(OWNER);
    return record.withMetadata(metadata);
  }

  /** Refuses the owner's key in a put, but not in an update. */
  static final class UpdatesOwner extends LabelledRecords {
    UpdatesOwner(Context context) {
      super(context);
    }

    @Override
    void checkUpdate(Map<String, Object> changes) {}
  }
}
