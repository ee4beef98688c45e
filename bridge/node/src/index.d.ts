export type Metadata = Record<string, any>;

/** An assistant's request to run a tool. The arguments are text. */
export interface ToolCall {
  id: string;
  name: string;
  arguments: string;
}

/** One turn of a conversation. */
export interface Message {
  role: string;
  content: string;
  metadata: Metadata;
  toolCalls?: ToolCall[];
  toolCallId?: string;
}

/** A message in a result. A bare string is a user message, and so is one without a role. */
export type StoredMessage = string | (Partial<Message> & { content: string });

/** One long-term memory. */
export interface MemoryRecord {
  id: string;
  text: string;
  metadata?: Metadata | null;
  /** In a search result; it is then checked. */
  score?: number;
}

/** One part of a search filter. */
export interface Condition {
  key: string;
  comparison: "eq" | "ne" | "lt" | "lte" | "gt" | "gte";
  value: any;
}

/** Filled under the features `sessions` and `agents`. */
export interface Scope {
  session?: string;
  agent?: string;
}

export interface SearchOptions extends Scope {
  filter: Condition[];
  minScore?: number;
}

/** An OpenAI-compatible embeddings endpoint, which takes any API key. */
export interface Embedder {
  url: string;
  model: string;
  dimensions: number;
  embed(text: string): Promise<number[]>;
}

/** An OpenAI-compatible chat model, whose reply names each token of its prompt. */
export interface Chat {
  url: string;
  model: string;
  reply(prompt: string): Promise<string>;
  /**
   * The same model with replies in the shape that a framework expects. In `whole`, `%s` stands for
   * the items with commas between them, and in `item` for a token.
   */
  replying(whole: string, item: string): Chat;
  /** The same model, which reads a prompt only from where this text last stands in it. */
  readingFrom(marker: string): Chat;
}

/** Where a layer connects to one server. */
export interface Address {
  host: string;
  port: number;
  url: string;
}

/** Where a layer connects to, and what else a scenario gives it. */
export interface Context {
  host: string;
  port: number;
  /** Empty if there is no server. */
  url: string;
  /** Each server by its name. The context's own host, port and url are those of the first. */
  servers: Record<string, Address>;
  namespace: string;
  dir: string;
  embedder: Embedder;
  chat: Chat;
  /** The scenario's clock: a stand-in for `Date.now`. */
  now: () => number;
}

type Awaitable<T> = T | Promise<T>;
type ErrorClass = new (...args: never[]) => Error;

interface Memory {
  /** Names from the bridge protocol, such as `roles` and `tool-calls`. */
  features?: readonly string[];
  /** The layer's own errors that refuse unusual input, as `Rejected` does. */
  rejections?: readonly ErrorClass[];
  /** The YAML of the contract keys that hold unless the check's own contract gives them. */
  contract?: string;
  close?(): unknown;
}

export interface ConversationMemory extends Memory {
  append(user: string, session: string, messages: Message[]): unknown;
  history(user: string, session: string, last?: number): Awaitable<StoredMessage[]>;
  clear?(user: string, session: string): unknown;
  replace?(user: string, session: string, messages: Message[]): unknown;
  replaceIf?(
    user: string,
    session: string,
    expected: Message[],
    messages: Message[],
  ): Awaitable<boolean>;
  pop?(user: string, session: string): Awaitable<StoredMessage | null | undefined>;
  listSessions?(user: string): Awaitable<string[]>;
  clearAll?(user: string): unknown;
}

export interface LongTermMemory extends Memory {
  /** Returns the id, if the store chooses it. */
  put(user: string, id: string, text: string, metadata: Metadata, scope: Scope): unknown;
  search(user: string, query: string, k: number, options: SearchOptions): Awaitable<MemoryRecord[]>;
  get?(user: string, id: string, scope: Scope): Awaitable<MemoryRecord | null | undefined>;
  list?(user: string, scope: Scope): Awaitable<MemoryRecord[]>;
  update?(
    user: string,
    id: string,
    text: string | undefined,
    metadata: Metadata | undefined,
    scope: Scope,
  ): unknown;
  delete?(user: string, id: string, scope: Scope): unknown;
  deleteAll?(user: string, scope: Scope): unknown;
  putAll?(user: string, records: MemoryRecord[], scope: Scope): unknown;
  share?(
    user: string,
    id: string,
    text: string,
    metadata: Metadata,
    readers: string[],
    scope: Scope,
  ): unknown;
}

/** What a task has written to a channel. */
export interface Write {
  channel: string;
  text: string;
}

/** The state of a graph after one step. */
export interface Checkpoint {
  /** Only `listThread` needs to give it. */
  namespace?: string;
  id: string;
  parent?: string | null;
  channels: Record<string, string>;
  metadata?: Metadata;
  writes?: (Write & { task: string })[];
}

export interface CheckpointMemory extends Memory {
  putCheckpoint(
    thread: string,
    namespace: string,
    id: string,
    parent: string | undefined,
    channel: string | undefined,
    text: string,
    drops: string | undefined,
    metadata: Metadata,
  ): unknown;
  listCheckpoints(thread: string, namespace: string): Awaitable<Checkpoint[]>;
  getCheckpoint?(
    thread: string,
    namespace: string,
    id: string,
  ): Awaitable<Checkpoint | null | undefined>;
  getLatest?(thread: string, namespace: string): Awaitable<Checkpoint | null | undefined>;
  findCheckpoints?(
    thread: string,
    namespace: string,
    filter?: Metadata,
    before?: string,
    limit?: number,
  ): Awaitable<Checkpoint[]>;
  listThread?(thread: string): Awaitable<Checkpoint[]>;
  putWrites?(
    thread: string,
    namespace: string,
    id: string,
    task: string,
    path: string | undefined,
    writes: Write[],
  ): unknown;
  deleteThread?(thread: string): unknown;
  prune?(thread: string): unknown;
}

/** Makes an adapter for each client of each scenario. */
export type Factory = (
  context: Context,
) => Awaitable<ConversationMemory | LongTermMemory | CheckpointMemory>;

/** Refuses unusual input, and promises that nothing changed. */
export class Rejected extends Error {}

/** Refuses a write because of another client's write, and promises that nothing changed. */
export class Conflict extends Error {}

/**
 * Answers RecallCheck on standard input and output, and exits at the end of the input.
 * With `shared`, one adapter serves all clients.
 */
export function serve(factory: Factory, options?: { shared?: boolean }): Promise<void>;

export interface RunOptions {
  /** The folder to run in. */
  cwd?: string | URL;
  /** What a finding gives as the way to replay it. `{}` stands for the report's path. */
  replay?: string;
  /** The jar to use if the package carries none, as when it is linked from a checkout. */
  jar?: string;
}

/**
 * Runs the `recallcheck` command with these arguments, and gives its exit code and what it printed.
 * Throws if Java or the jar is missing.
 */
export function run(
  args: readonly string[],
  options?: RunOptions,
): { status: number; stdout: string; stderr: string };
