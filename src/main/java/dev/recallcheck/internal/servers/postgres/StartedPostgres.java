package dev.recallcheck.internal.servers.postgres;

import static dev.recallcheck.internal.servers.postgres.PostgresType.LAYER;

import dev.recallcheck.internal.gate.GatedWire;
import dev.recallcheck.internal.launch.ServerRunner;
import dev.recallcheck.internal.launch.StartedServer;
import dev.recallcheck.internal.wires.postgres.PostgresWire;
import dev.recallcheck.internal.wires.postgres.SqlClock;
import java.io.IOException;
import java.net.URI;

/** A PostgreSQL that we started. */
final class StartedPostgres extends StartedServer implements PostgresServer {
  private static final int CLEANS_PER_VACUUM = 50;

  /** The layer is no superuser, since row-level security would not hold for one. */
  private static final String SET_UP =
      """
      CREATE ROLE %1$s LOGIN CREATEDB CREATEROLE;
      ALTER DATABASE %1$s OWNER TO %1$s;
      ALTER SCHEMA public OWNER TO CURRENT_USER;
      GRANT ALL ON SCHEMA public TO PUBLIC;
      """
          .formatted(LAYER);

  /** Only a superuser may create it. */
  private static final String VECTOR =
      """
      SELECT 'CREATE EXTENSION vector SCHEMA public'
        FROM pg_available_extensions WHERE name = 'vector'""";

  /** From version 16 on, a role may not by default become one that it has made. */
  private static final String OWN_ROLES =
      """
      SELECT unnest(ARRAY['ALTER SYSTEM SET ' || name || ' = ''set''', 'SELECT pg_reload_conf()'])
        FROM pg_settings WHERE name = 'createrole_self_grant'""";

  /** Gives the statements that remove what is not simply the layer's own in its database. */
  private static final String LEFTOVERS =
      """
      SELECT format('DROP DATABASE %%I', datname) FROM pg_database WHERE oid >= 16384;
      SELECT format('DROP OWNED BY %%1$s, %1$s CASCADE; DROP ROLE %%1$s', names)
        FROM (SELECT string_agg(quote_ident(rolname), ', ') AS names
          FROM pg_roles WHERE oid >= 16384 AND rolname <> '%1$s') AS others
        WHERE names IS NOT NULL;
      SELECT 'DELETE FROM pg_db_role_setting' FROM pg_db_role_setting LIMIT 1"""
          .formatted(LAYER);

  private final ControlSession control = new ControlSession(this::connect, PostgresType.ADMIN);
  private final GatedWire wire = new PostgresWire(control, null);
  private String name = "";
  private int cleans;

  StartedPostgres(ServerRunner runner) {
    super(runner);
    afterReplace();
  }

  @Override
  public GatedWire wire() {
    return wire;
  }

  @Override
  public URI url(int port) {
    return PostgresServer.url(LAYER, port, LAYER);
  }

  @Override
  public ControlSession control() {
    return control;
  }

  @Override
  protected String name() {
    return name;
  }

  @Override
  protected boolean empty() throws IOException {
    control.endAll("backend_type = 'client backend'");
    runEach(LEFTOVERS);
    control.query("DROP OWNED BY " + LAYER + " CASCADE");
    control.resetClock();
    if (++cleans % CLEANS_PER_VACUUM == 0) {
      // Each scenario leaves dead rows in the catalogue.
      control.query("VACUUM");
    }
    return true;
  }

  /** Runs the statements that a query gives. */
  private void runEach(String query) throws IOException {
    for (String statement : control.column(query)) {
      control.query(statement);
    }
  }

  @Override
  protected void beforeEnd(boolean orderly) {
    control.close();
  }

  @Override
  protected void afterReplace() {
    try {
      control.query(SET_UP + SqlClock.definition());
      runEach(VECTOR);
      runEach(OWN_ROLES);
      control.resetClock();
      name = type().title() + " " + control.version();
    } catch (IOException e) {
      throw failure("set the database up", e);
    }
  }
}
