package dev.recallcheck.internal.run;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.gate.Exchange;
import dev.recallcheck.internal.launch.LiveServer;
import dev.recallcheck.internal.launch.ServerType;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Which parts of its server a layer has reached for, over all runs of a check. While it keeps to
 * each run's own namespace, two costs are needless: resetting Chroma, which takes as long as a
 * short scenario, and the gate in a scenario that gives it nothing to do.
 */
public final class Footprint {
  private static final Pattern HARMLESS =
      Pattern.compile(
          "POST (add|upsert|update|delete|get|query)|GET count|GET /api/v2/tenants/[^/]+(/databases/[^/]+)?");
  private static final Pattern DATABASE =
      Pattern.compile("^/api/v2/tenants/([^/]+)/databases/([^/]+)/collections");
  private static final Pattern COLLECTION_NAME =
      Pattern.compile("^\\S*/collections(?:/([^/?\\s]+)|/? .*?\"name\"\\s*:\\s*\"([^\"]*))");

  private final Set<String> databases = new HashSet<>();
  private boolean chroma;
  private boolean strayed;
  private boolean leftovers;
  private boolean used;
  private boolean probedInside;
  private boolean wrote;

  /** Notes the requests of the probe. */
  synchronized void noteProbe(Run run) {
    probedInside =
        run.requests().stream().allMatch(r -> r.exchange().payload().contains(run.namespace()));
  }

  /**
   * Whether the layer may connect past the gate. Nothing then cuts off an instance that goes on
   * writing after it was closed, so its keys must be apart from those of later runs.
   */
  synchronized boolean keepsToNamespace() {
    return probedInside;
  }

  /** Makes the server ready for a run. */
  synchronized void prepare(LiveServer server) {
    chroma = server.type() == ServerType.CHROMA;
    leftovers = used && !strayed && chroma;
    if (leftovers) {
      server.tidy();
    } else {
      server.clean();
    }
    used = true;
    databases.clear();
  }

  synchronized void note(Exchange exchange, String namespace) {
    wrote |= !exchange.reads();
    String verb = exchange.verb();
    if (!chroma || HARMLESS.matcher(verb).matches()) {
      return;
    }
    String payload = exchange.payload();
    DATABASE
        .matcher(payload)
        .results()
        .forEach(path -> databases.add(path.group(1) + "/" + path.group(2)));
    Matcher name = COLLECTION_NAME.matcher(payload);
    // A deleted collection's list metadata shows up in later ones, so deleting is straying too.
    strayed |=
        !(verb.equals("POST collections") || verb.startsWith("GET "))
            || !name.find()
            || !Objects.requireNonNullElse(name.group(1), name.group(2)).contains(namespace);
  }

  /** Whether a request that may change data has come to the gate, within a call or not. */
  synchronized boolean wrote() {
    return wrote;
  }

  synchronized void forgetWrites() {
    wrote = false;
  }

  /** Whether this run may have met what an earlier one left, and so proves nothing. */
  synchronized boolean metLeftovers() {
    return leftovers && strayed;
  }

  /**
   * On a user's server the layer has one database, and must have it to itself. Several of its own
   * would be folded into that one, which would look like a leak.
   */
  synchronized void requireOneDatabase(LiveServer server) {
    server.requireAlone();
    if (!server.owned() && databases.size() > 1) {
      throw new SetupException(
          "the layer uses several Chroma databases, and a server given by URL has one to offer. Check it without a URL");
    }
  }
}
