package dev.recallcheck.adapter;

import java.net.URI;

/**
 * A stand-in for a language model. Its reply names each token, such as {@code m7}, that its prompt
 * holds, so that a summary or an extracted fact can be traced to the writes behind it. Only
 * RecallCheck implements this interface.
 */
public interface ChatModel {
  /** The name to ask for. Any other gets the same replies. */
  String model();

  /** The base URL, ending in {@code /v1}, of OpenAI's chat completions API. Any key will do. */
  URI url();

  /**
   * Its reply, without a request over HTTP.
   *
   * @throws java.io.UncheckedIOException if a fault hits the call
   */
  String reply(String prompt);

  /**
   * The same model with replies in the shape that a framework expects.
   *
   * @param whole the reply, in which {@code %s} stands for the items, with commas between them
   * @param item one of them, in which {@code %s} stands for its token
   */
  ChatModel replying(String whole, String item);

  /** The same model, which reads a prompt only from where this text last stands in it. */
  ChatModel readingFrom(String marker);
}
