package dev.recallcheck.internal.run;

import dev.recallcheck.internal.Exhaustion;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.Outcome;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Makes a flight's calls on the current thread, and decides each one's outcome. */
final class Pilot {
  private final Dispatcher dispatcher;
  private final Aliases aliases;

  Pilot(Dispatcher dispatcher, Aliases aliases) {
    this.dispatcher = dispatcher;
    this.aliases = aliases;
  }

  void fly(Flight flight) {
    try {
      for (Operation planned : flight.invoke.calls()) {
        Operation operation = aliases.resolve(planned);
        Outcome outcome;
        do {
          if (!dispatcher.begin(flight, operation)) {
            return;
          }
          outcome = attempt(flight.instance, operation, flight.invoke.client());
          dispatcher.end(flight, outcome);
        } while (outcome instanceof Outcome.Unknown && !operation.kind().writes());
        if (outcome instanceof Outcome.Threw) {
          return;
        }
      }
    } catch (OutOfMemoryError e) {
      dispatcher.spoil(Exhaustion.of(e));
    } finally {
      dispatcher.land(flight);
    }
  }

  private Outcome attempt(Instance instance, Operation operation, int client) {
    int strikes = instance.strikes();
    try {
      Answer answer = instance.layer().call(operation, client);
      aliases.bind(operation, answer);
      return new Outcome.Ok(answer);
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
      OptionalLong pause = instance.excuse(strikes);
      if (pause.isPresent()) {
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(pause.getAsLong()));
        return new Outcome.Unknown(message);
      }
      instance.threw(thrown);
      String trouble = instance.trouble();
      return new Outcome.Threw(trouble == null ? message : message + " (" + trouble + ")");
    }
  }
}
