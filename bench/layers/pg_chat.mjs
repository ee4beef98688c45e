// Conversations in PostgreSQL over a pool of node-postgres. A write is a transaction under a row lock.
import { createHash } from "node:crypto";
import pg from "pg";
import { serve } from "recallcheck";

const WINDOW = 20;

const CREATE = `CREATE TABLE IF NOT EXISTS chats (
  id text PRIMARY KEY, messages text NOT NULL DEFAULT '[]', expires_at timestamptz)`;
const ENSURE = "INSERT INTO chats (id) VALUES ($1) ON CONFLICT DO NOTHING";
const READ = "SELECT messages, expires_at > now() AS live FROM chats WHERE id = $1";
const WRITE = "UPDATE chats SET messages = $2, expires_at = now() + interval '1h' WHERE id = $1";

const key = (...ids) => createHash("sha256").update(JSON.stringify(ids)).digest("hex");
const messagesIn = ({ rows }) => (rows[0]?.live ? JSON.parse(rows[0].messages) : []);

async function rewrite(pool, chat, change) {
  const client = await pool.connect();
  try {
    await client.query("BEGIN");
    await client.query(ENSURE, [chat]);
    const held = messagesIn(await client.query(`${READ} FOR UPDATE`, [chat]));
    await client.query(WRITE, [chat, JSON.stringify(change(held).slice(-WINDOW))]);
    await client.query("COMMIT");
  } catch (error) {
    // This ends the connection, and with it the transaction.
    client.release(true);
    throw error;
  }
  client.release();
}

serve(async (context) => {
  const pool = new pg.Pool({ connectionString: context.url });
  // Without these listeners, a lost connection ends the process.
  pool.on("error", console.error).on("connect", (client) => client.on("error", console.error));
  await pool.query(CREATE);
  return {
    append: (user, session, messages) =>
      rewrite(pool, key(user, session), (held) => [...held, ...messages]),
    history: async (user, session) => messagesIn(await pool.query(READ, [key(user, session)])),
    replace: (user, session, messages) => rewrite(pool, key(user, session), () => messages),
    clear: (user, session) => rewrite(pool, key(user, session), () => []),
    close: () => pool.end(),
  };
});
