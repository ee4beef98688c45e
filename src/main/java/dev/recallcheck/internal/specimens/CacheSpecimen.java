package dev.recallcheck.internal.specimens;

import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.adapter.Caller;
import java.io.IOException;
import redis.clients.jedis.exceptions.JedisException;

/** The mistakes that are planted between the Redis cache and Chroma, one in each specimen. */
@SuppressWarnings("ImmutableEnumChecker") // The factories hold no state.
enum CacheSpecimen {
  LATE_CACHE_FILL(
      "A read caches what it found, although a write has passed it meanwhile",
      context ->
          new CachedLayer(context) {
            @Override
            void fill(Caller caller, String version, String id, String copy) {
              version(caller).ifPresent(newest -> super.fill(caller, newest, id, copy));
            }
          }),

  CACHE_INVALIDATED_FIRST(
      "A write invalidates the cache, and only then changes the record",
      context ->
          new CachedLayer(context) {
            @Override
            void write(Caller caller, Change change) throws IOException {
              begin(caller);
              end(caller);
              change.make();
            }
          }),

  /** Its contract lets no calls overlap, so only a fault can come between the two writes. */
  CRASH_BEFORE_INVALIDATION(
      "A write changes the record, and may fail before it has invalidated the cache",
      "redis-chroma-serial.yaml",
      context ->
          new CachedLayer(context) {
            @Override
            void write(Caller caller, Change change) throws IOException {
              change.make();
              begin(caller);
              end(caller);
            }
          }),

  INVALIDATION_SWALLOWED(
      "A write that cannot reach the cache goes on without it",
      context ->
          new CachedLayer(context) {
            @Override
            void write(Caller caller, Change change) throws IOException {
              try {
                begin(caller);
              } catch (JedisException e) {
                change.make();
                return;
              }
              change.make();
              end(caller);
            }
          }),

  CACHE_KEY_WITHOUT_USER(
      "The key of a cached record leaves out its user",
      context ->
          new CachedLayer(context) {
            @Override
            String scope(Caller caller) {
              return "records";
            }
          }),

  DELETE_KEEPS_COPY(
      "Deleting a record leaves its copy in the cache",
      context ->
          new CachedLayer(context) {
            @Override
            public void delete(Caller caller, String id) throws IOException {
              deleteInChroma(caller, id);
            }
          });

  final Target target;

  CacheSpecimen(String about, Adapter.Factory<?> layer) {
    this(about, Target.REDIS_CHROMA.contract(), layer);
  }

  CacheSpecimen(String about, String contract, Adapter.Factory<?> layer) {
    this.target = Target.REDIS_CHROMA.under(contract).specimen(this, about, layer);
  }
}
