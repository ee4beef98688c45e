package dev.recallcheck.internal.run.schedule;

import dev.recallcheck.internal.gate.Exchange;
import java.util.List;

/** A request of a scripted call. */
final class ScriptedExchange implements Exchange {
  final Act.Send send;
  final int client;
  Ending ending = Ending.PENDING;
  List<Long> numbers = List.of();

  ScriptedExchange(Act.Send send, int client) {
    this.send = send;
    this.client = client;
  }

  @Override
  public String request() {
    return send.name();
  }

  @Override
  public String reply() {
    return ending.name();
  }

  @Override
  public String name() {
    return send.name();
  }

  @Override
  public List<String> values() {
    return keys();
  }

  @Override
  public List<String> keys() {
    return List.of(send.key());
  }

  @Override
  public Action action() {
    return send.action();
  }

  @Override
  public Block blocks() {
    return send.blocks();
  }

  @Override
  public boolean takesLocks() {
    return send.name().equals(Act.WAIT_IN_SERVER.name());
  }

  @Override
  public boolean refusable() {
    return action() != Action.WATCH;
  }

  @Override
  public Ending ending() {
    return ending;
  }

  @Override
  public List<Long> numbers() {
    return numbers;
  }

  @Override
  public int replyHash() {
    return ending.ordinal() + numbers.hashCode();
  }
}
