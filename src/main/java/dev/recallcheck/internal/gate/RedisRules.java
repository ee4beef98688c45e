package dev.recallcheck.internal.gate;

import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** The Redis commands that reach beyond one database. They bind clients and scripts alike. */
final class RedisRules {
  static final Set<String> REFUSED =
      Keywords.of(
          """
          ACL BACKUP BGREWRITEAOF BGSAVE COMMANDLOG DEBUG FAILOVER FCALL FCALL_RO FT.CONFIG FUNCTION
          HOTKEYS LATENCY MIGRATE MODULE MONITOR MOVE PFDEBUG PFSELFTEST PSYNC REPLCONF REPLICAOF
          RESET SAVE SENTINEL SFLUSH SHUTDOWN SLAVEOF SLOWLOG SWAPDB SYNC TFCALL TFCALLASYNC
          TFUNCTION TRIMSLOTS\
          """);

  /** Commands that are allowed only with one of these subcommands. */
  static final Map<String, Set<String>> SUBCOMMANDS =
      Map.of(
          "CLIENT",
          Keywords.of(
              """
              CACHING CAPA GETNAME GETREDIR ID INFO MAINT_NOTIFICATIONS NO-EVICT NO-TOUCH REPLY
              SETINFO SETNAME TRACKING TRACKINGINFO\
              """),
          "CLUSTER",
          Keywords.of("INFO KEYSLOT MYID NODES SHARDS SLOTS"),
          "CONFIG",
          Keywords.of("GET"),
          "MEMORY",
          Keywords.of("USAGE"),
          "SCRIPT",
          Keywords.of("EXISTS LOAD"));

  private static final Set<String> KEYED_MODULES = Keywords.of("BF CF CMS JSON TDIGEST TOPK TS");

  private RedisRules() {}

  /** The modules whose commands, named MODULE.COMMAND, are known to stay in this database. */
  static Set<String> modules(int database) {
    Set<String> modules = new HashSet<>(KEYED_MODULES);
    if (database == 0) {
      // Search indexes belong to database 0, whichever one the connection has selected.
      modules.add("FT");
    }
    return modules;
  }
}
