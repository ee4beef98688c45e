package dev.recallcheck.internal.run;

import dev.recallcheck.internal.Exhaustion;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.Outcome;

/** Makes a flight's calls on the current thread, and decides each one's outcome. */
final class Pilot {
  private final Dispatcher dispatcher;
  private final Aliases aliases;
  private final Recovery recovery;

  Pilot(Dispatcher dispatcher, Aliases aliases, Recovery recovery) {
    this.dispatcher = dispatcher;
    this.aliases = aliases;
    this.recovery = recovery;
  }

  void fly(Flight flight) {
    try {
      for (Operation planned : flight.invoke.calls()) {
        if (!make(flight, aliases.resolve(planned))) {
          return;
        }
      }
    } catch (OutOfMemoryError e) {
      dispatcher.spoil(Exhaustion.of(e));
    } catch (SetupException e) {
      dispatcher.spoil(e);
    } catch (RuntimeException | Error e) {
      dispatcher.spoil(new SetupException("RecallCheck failed to make a call: " + e, e));
    } finally {
      dispatcher.land(flight);
    }
  }

  /**
   * Makes one call, and says whether the flight goes on. A write is repeated only at the end of a
   * run, since earlier its repeat would hide a duplicate.
   */
  private boolean make(Flight flight, Operation operation) {
    boolean repeats = !operation.type().writes() || flight.invoke.id() == Call.CLOSING;
    while (dispatcher.begin(flight, operation)) {
      Outcome outcome = attempt(flight.instance, operation, flight.invoke.client());
      dispatcher.end(flight, outcome);
      if (!(outcome instanceof Outcome.Unknown unknown)) {
        return !(outcome instanceof Outcome.Threw);
      }
      if (!repeats || !recovery.await(unknown.message())) {
        return true;
      }
    }
    return false;
  }

  private Outcome attempt(Instance instance, Operation operation, int client) {
    int strikes = instance.strikes();
    Recovery.Stamp began = recovery.begin(instance);
    Answer answer;
    try {
      answer = instance.layer().call(operation, client);
    } catch (Layer.Broken broken) {
      Exhaustion.behind(broken).ifPresent(dispatcher::spoil);
      instance.broke();
      return new Outcome.Threw("(" + broken.getMessage() + ")");
    } catch (Throwable thrown) {
      Exhaustion.behind(thrown).ifPresent(dispatcher::spoil);
      String message = Thrown.describe(thrown);
      if (thrown instanceof IllegalArgumentException && instance.strikes() == strikes) {
        return new Outcome.Rejected(message);
      }
      if (recovery.excuses(instance, strikes, began)) {
        return new Outcome.Unknown(message);
      }
      instance.threw(thrown);
      String trouble = instance.trouble();
      return new Outcome.Threw(trouble == null ? message : message + " (" + trouble + ")");
    }
    recovery.answered();
    aliases.bind(operation, answer);
    return new Outcome.Ok(answer);
  }
}
