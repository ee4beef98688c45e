/** @typedef {{ role: string, content: string, metadata?: object }} Message */

/** Keeps the newest messages of each conversation in a Redis list, until it has been idle too long. */
export class ChatMemory {
  #redis;
  #window;
  #ttlSeconds;

  /**
   * @param {import("redis").RedisClientType} redis a connected client
   * @param {{ window: number, ttlSeconds: number }} limits
   */
  constructor(redis, { window, ttlSeconds }) {
    this.#redis = redis;
    this.#window = window;
    this.#ttlSeconds = ttlSeconds;
  }

  /**
   * @param {string} user
   * @param {string} session
   * @param {Message[]} messages
   */
  async append(user, session, messages) {
    await this.#write(this.#redis.multi(), key(user, session), messages);
  }

  /**
   * @param {string} user
   * @param {string} session
   * @param {Message[]} messages
   */
  async replace(user, session, messages) {
    const list = key(user, session);
    const transaction = this.#redis.multi();
    transaction.del(list);
    await this.#write(transaction, list, messages);
  }

  /**
   * @param {string} user
   * @param {string} session
   * @param {number} [last] how many of the newest messages to give
   * @returns {Promise<Message[]>} oldest first
   */
  async history(user, session, last = this.#window) {
    // To Redis, -0 is the start of the list.
    const items = last > 0 ? await this.#redis.lRange(key(user, session), -last, -1) : [];
    return items.map((item) => JSON.parse(item));
  }

  /**
   * @param {string} user
   * @param {string} session
   * @returns {Promise<Message | null>} the newest message, which is removed
   */
  async pop(user, session) {
    const item = await this.#redis.rPop(key(user, session));
    return item === null ? null : JSON.parse(item);
  }

  /**
   * @param {string} user
   * @param {string} session
   */
  async clear(user, session) {
    await this.#redis.del(key(user, session));
  }

  /**
   * One transaction, so that neither a reader nor a crash finds a list untrimmed or without a TTL.
   *
   * @param {ReturnType<import("redis").RedisClientType["multi"]>} transaction
   * @param {string} list
   * @param {Message[]} messages
   */
  async #write(transaction, list, messages) {
    if (messages.length > 0) {
      const items = messages.map((message) => JSON.stringify(message));
      transaction.rPush(list, items).lTrim(list, -this.#window, -1).expire(list, this.#ttlSeconds);
    }
    await transaction.exec();
  }
}

/**
 * JSON keeps the two ids apart whatever they hold. With a separator, ("a:b", "c") would be ("a", "b:c").
 *
 * @param {string} user
 * @param {string} session
 */
function key(user, session) {
  return `chat:${JSON.stringify([user, session])}`;
}
