package dev.recallcheck.internal.servers.postgres;

import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.gate.GatedWire;
import dev.recallcheck.internal.launch.BorrowedServer;
import dev.recallcheck.internal.launch.ServerUrl;
import dev.recallcheck.internal.wires.postgres.Login;
import dev.recallcheck.internal.wires.postgres.PostgresClient;
import dev.recallcheck.internal.wires.postgres.PostgresError;
import dev.recallcheck.internal.wires.postgres.PostgresWire;
import dev.recallcheck.internal.wires.postgres.SqlClock;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * One database of a user's PostgreSQL. The schema {@link SqlClock#SCHEMA} marks it as taken. An
 * object is the check's own if it came after a statement of the layer's that had its name.
 */
final class BorrowedPostgres extends BorrowedServer
    implements PostgresServer, PostgresWire.Borrower {
  private static final String WRONG_PASSWORD = "28P01";
  private static final Set<String> SCHEMA_EXISTS = Set.of("42P06", "23505");
  private static final Set<String> WITHOUT_TLS = Set.of("disable", "allow", "prefer");
  private static final Set<String> WITH_TLS = Set.of("require", "verify-ca", "verify-full");

  /** All that has been created, but for what is a part of something else, and for our clock. */
  private static final String OBJECTS =
      """
      SELECT type, identity, objid,
          coalesce((parse_ident(name))[1], (SELECT proname FROM pg_proc WHERE oid = objid), '')
        FROM (SELECT classid, objid FROM pg_depend
            WHERE refclassid = 'pg_namespace'::regclass AND deptype = 'n'
          UNION SELECT tableoid, oid FROM pg_namespace WHERE nspname !~ '^pg_'
          UNION SELECT 'pg_largeobject'::regclass, oid FROM pg_largeobject_metadata
          UNION SELECT tableoid, oid FROM pg_publication
          UNION SELECT tableoid, oid FROM pg_event_trigger) AS made,
          pg_identify_object(classid, objid, 0)
        WHERE objid >= 16384 AND coalesce(schema, '') !~ '^(pg_|%s$)' AND NOT EXISTS (
          SELECT FROM pg_depend part WHERE (part.classid, part.objid) = (made.classid, made.objid)
            AND part.objsubid = 0 AND part.deptype IN ('a', 'e', 'i'))"""
          .formatted(SqlClock.SCHEMA);

  /** The sorts of object that hold no data, and so may be there already. */
  private static final Set<String> TOLERATED = Set.of("schema", "extension");

  private record DatabaseObject(String type, String identity, String oid, String name) {
    boolean isMark() {
      return type.equals("schema") && name.equals(SqlClock.SCHEMA);
    }

    @Override
    public String toString() {
      return type + " " + identity;
    }
  }

  private final Login login;
  private final ControlSession control;
  private final GatedWire wire;
  private final Set<String> ownNames = new HashSet<>();
  private List<DatabaseObject> kept = List.of();
  private String name;

  private BorrowedPostgres(ServerUrl url, Login login) {
    super(url);
    this.login = login;
    this.control = new ControlSession(this::open, login);
    this.wire = new PostgresWire(control, this);
    this.name = type().title();
  }

  static BorrowedPostgres at(PostgresType type, String address) {
    String rest = "user[:password]@host[:port]/database[?sslmode=require]";
    ServerUrl.Form form = new ServerUrl.Form(type, "postgresql", 5432, 5432, rest, false);
    String[] parts = address.strip().split("\\?(?=[^@/]*$)", 2);
    String mode = parts.length == 1 ? "disable" : parts[1].replaceFirst("^sslmode=", "");
    if (!WITHOUT_TLS.contains(mode) && !WITH_TLS.contains(mode)) {
      throw form.error("has something else after its ? than an sslmode");
    }
    // A name alone before the @ is a user here, and not a token.
    String plain =
        parts[0]
            .replaceFirst("(?i)^postgres://", "postgresql://")
            .replaceFirst("^([^:]*://[^:]*)@", "$1:@");
    ServerUrl url = ServerUrl.parse(form, plain).withTls(WITH_TLS.contains(mode));
    if (url.user().isEmpty() || url.path().size() != 1) {
      throw form.error("names no " + (url.user().isEmpty() ? "user" : "database"));
    }
    return new BorrowedPostgres(url, new Login(url.user(), url.secret(), url.path().get(0)));
  }

  @Override
  public GatedWire wire() {
    return wire;
  }

  @Override
  public URI url(int port) {
    return PostgresServer.url(login.user(), port, login.database());
  }

  @Override
  public ControlSession control() {
    return control;
  }

  @Override
  public Login login() {
    return login;
  }

  @Override
  public String description() {
    return name + " (" + url() + ", database " + login.database() + ")";
  }

  @Override
  protected void askForTls(Socket socket) throws IOException {
    PostgresClient.askForTls(socket);
  }

  @Override
  protected void take() throws IOException {
    try {
      name += " " + control.version();
      List<DatabaseObject> found = objects();
      if (found.stream().anyMatch(DatabaseObject::isMark)) {
        throw inUse();
      }
      List<DatabaseObject> data = found.stream().filter(o -> !TOLERATED.contains(o.type)).toList();
      if (!data.isEmpty()) {
        throw notEmpty(login.database(), some(data), "at the end of the URL");
      }
      control.query(SqlClock.definition());
      kept = objects().stream().filter(each -> found.contains(each) || each.isMark()).toList();
    } catch (PostgresError e) {
      throw SCHEMA_EXISTS.contains(e.code) ? inUse() : refusal(e);
    }
  }

  private Refused inUse() {
    return taken(login.database(), "the schema " + SqlClock.SCHEMA);
  }

  private static Refused refusal(PostgresError error) {
    return new Refused(
        error.code.equals(WRONG_PASSWORD)
            ? "it refused the user name or password"
            : String.valueOf(error.getMessage()));
  }

  private static String some(List<DatabaseObject> objects) {
    int more = objects.size() - 1;
    return Show.visible(objects.get(0).toString()) + (more == 0 ? "" : " and " + more + " more");
  }

  private List<DatabaseObject> objects() throws IOException {
    return control.query(OBJECTS).stream()
        .map(row -> new DatabaseObject(row.get(0), row.get(1), row.get(2), row.get(3)))
        .toList();
  }

  @Override
  public synchronized void claim(Set<String> names) {
    try {
      requireBorrowed();
      // What is there now under one of the new names is somebody else's.
      if (!ownNames.containsAll(names)) {
        audit();
      }
    } catch (IOException e) {
      throw failure("go on", e);
    }
    ownNames.addAll(names);
  }

  private boolean isOwn(DatabaseObject object) {
    return !kept.contains(object) && !object.isMark() && ownNames.contains(object.name);
  }

  @Override
  protected void audit() throws IOException {
    List<DatabaseObject> found = objects();
    if (found.stream().noneMatch(each -> each.isMark() && kept.contains(each))) {
      throw emptied(login.database());
    }
    List<DatabaseObject> others =
        found.stream().filter(each -> !kept.contains(each) && !isOwn(each)).toList();
    if (!others.isEmpty()) {
      throw intruded(login.database(), some(others));
    }
  }

  /** Nothing cascades beside another's object, since that could depend on one of ours. */
  @Override
  protected void erase(boolean last) throws IOException {
    List<DatabaseObject> found = objects();
    boolean alone = found.stream().allMatch(each -> kept.contains(each) || isOwn(each));
    List<DatabaseObject> own =
        found.stream()
            .filter(each -> isOwn(each) || (last && each.isMark() && kept.contains(each)))
            .sorted(Comparator.comparing(each -> -Long.parseLong(each.oid)))
            .toList();
    for (DatabaseObject object : own) {
      drop(object, alone || object.isMark());
    }
    if (alone) {
      ownNames.clear();
    }
    if (!last) {
      control.resetClock();
    }
  }

  private void drop(DatabaseObject object, boolean cascade) throws IOException {
    try {
      control.query(
          "DROP %s IF EXISTS %s%s"
              .formatted(object.type, object.identity, cascade ? " CASCADE" : ""));
    } catch (PostgresError e) {
      if (cascade) {
        throw e;
      }
    }
  }
}
