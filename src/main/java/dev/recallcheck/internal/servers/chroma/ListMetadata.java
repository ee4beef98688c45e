package dev.recallcheck.internal.servers.chroma;

/**
 * Chroma keeps the list metadata of a collection that is deleted whole, and shows it on later
 * records of any tenant. So on a user's server no collection may be deleted while one may hold a
 * list. Each method says whether the request may go on.
 */
final class ListMetadata {
  private boolean written;
  private int deleting;

  synchronized boolean beginWrite() {
    written |= deleting == 0;
    return deleting == 0;
  }

  synchronized boolean beginDeletion() {
    deleting += written ? 0 : 1;
    return !written;
  }

  synchronized void endDeletion() {
    deleting--;
  }
}
