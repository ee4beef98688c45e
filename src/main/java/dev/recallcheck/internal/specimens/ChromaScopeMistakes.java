package dev.recallcheck.internal.specimens;

import com.fasterxml.jackson.databind.JsonNode;
import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.LongTermMemory;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.stores.internal.ChromaClient;
import dev.recallcheck.stores.internal.ChromaCollection;
import dev.recallcheck.stores.internal.Json;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Specimens that show or delete the wrong users' records. */
final class ChromaScopeMistakes {
  private static final Caller EVERYONE = Caller.of("recallcheck:everyone");
  private static final Caller TENANTS = Caller.of("recallcheck:tenants");

  private ChromaScopeMistakes() {}

  /** A search without a user is one by a reader of every record. */
  static LongTermMemory unfilteredSearch(Context context) {
    return new ChromaLayer(context) {
      @Override
      protected void store(Caller caller, List<MemoryRecord> records, Set<String> readers)
          throws IOException {
        Set<String> all = new HashSet<>(readers);
        all.add(EVERYONE.user());
        super.store(caller, records, all);
      }

      @Override
      public List<Hit> search(Caller caller, Query query) throws IOException {
        return super.search(EVERYONE, query);
      }
    };
  }

  /** Tenants are listed in records, as a collection for each would cost Chroma megabytes. */
  static LongTermMemory tenantPrefix(Context context) {
    return new ChromaLayer(context) {
      @Override
      protected String owner(Caller caller) throws IOException {
        if (caller.equals(TENANTS)) {
          return caller.user();
        }
        return list(TENANTS).stream()
            .map(MemoryRecord::id)
            .filter(tenant -> tenant.startsWith(caller.user()))
            .min(Comparator.naturalOrder())
            .orElse(caller.user());
      }

      @Override
      protected void store(Caller caller, List<MemoryRecord> records, Set<String> readers)
          throws IOException {
        super.store(TENANTS, List.of(new MemoryRecord(owner(caller), "tenant")), Set.of());
        super.store(caller, records, readers);
      }
    };
  }

  static LongTermMemory sharedInvisible(Context context) {
    return new ChromaLayer(context) {
      @Override
      public String share(Caller caller, MemoryRecord record, Set<String> readers)
          throws IOException {
        return put(caller, record);
      }
    };
  }

  static LongTermMemory deleteAllWipesOthers(Context context) {
    return new ChromaLayer(context) {
      @Override
      public void deleteAll(Caller caller) throws IOException {
        try (ChromaClient client = new ChromaClient(context.host(), context.port())) {
          ChromaCollection everything =
              new ChromaCollection(client, context.namespace(), context.embedder(), Map.of());
          JsonNode ids = everything.send("get", Json.object()).path("ids");
          if (!ids.isEmpty()) {
            everything.send("delete", Json.object().set("ids", ids));
          }
        }
      }
    };
  }

  static LongTermMemory reopenWipes(Context context) throws IOException {
    try (ChromaClient client = new ChromaClient(context.host(), context.port())) {
      client.drop(context.namespace());
    }
    return new ChromaLayer(context);
  }
}
