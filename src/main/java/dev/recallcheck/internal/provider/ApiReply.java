package dev.recallcheck.internal.provider;

/** What a request over HTTP is answered with, unless a fault falls on its exchange. */
record ApiReply(ProviderExchange exchange, String contentType, String body) {
  static final String JSON = "application/json";

  /** A request that OpenAI would serve, and that RecallCheck cannot. The layer is not to blame. */
  static final class Unsupported extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Unsupported(String message) {
      super(message);
    }
  }
}
