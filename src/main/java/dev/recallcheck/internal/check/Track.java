package dev.recallcheck.internal.check;

import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.memories.conversation.ConversationArguments;
import dev.recallcheck.internal.memories.conversation.ConversationModel;
import dev.recallcheck.internal.memories.conversation.ConversationOperation;
import dev.recallcheck.internal.memories.conversation.Conversations;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.Values;
import java.util.Arrays;
import java.util.List;

/**
 * The ok and unknown calls on one conversation as arrays of numbers, in the order of their starts.
 * The code that works on tracks has no streams, lambdas or hashed records, because a JVM takes
 * longer to link those than to check a history.
 */
final class Track {
  static final byte READ = 0;
  static final byte APPEND = 1;

  /** A replace, or a clear. */
  static final byte REPLACE = 2;

  /** A replaceIf that answered true, or whose outcome is unknown. */
  static final byte SWAP = 3;

  /** A replaceIf that answered false. */
  static final byte MISS = 4;

  static final byte POP = 5;

  final int window;
  final byte[] kind;
  final long[] start;
  final long[] end;
  final boolean[] optional;

  /** Call i writes the tokens from {@code writeFrom[i]} up to {@code writeFrom[i + 1]}. */
  final int[] writeFrom;

  /** Where on the tape the list stands that a call returned or expected. */
  final int[] seenFrom;

  final int[] seenLength;

  /** The most messages that the call could have seen. */
  final int[] limit;

  final Tape tape;

  /** The tape up to here was in the conversation; the rest was only expected to be. */
  final int sighted;

  int[] written = new int[16];
  int size;
  boolean toolResults;
  private int kinds;

  Track(Contract contract, List<Call> calls) {
    int most = calls.size();
    Integer given = contract.find(Conversations.WINDOW).orElse(null);
    window = given == null ? Integer.MAX_VALUE : given;
    kind = new byte[most];
    start = new long[most];
    end = new long[most];
    optional = new boolean[most];
    writeFrom = new int[most + 1];
    seenFrom = new int[most];
    seenLength = new int[most];
    limit = new int[most];
    tape = new Tape(new Values(contract.fields()));
    for (int i = 0; i < most; i++) {
      start[i] = calls.get(i).start().order();
    }
    Call[] kept = new Call[most];
    for (int index : Ranks.of(start, most)) {
      Call call = calls.get(index);
      if (add(call)) {
        kept[size++] = call;
      }
    }
    sighted = tape.length;
    for (int i = 0; i < size; i++) {
      if (kind[i] == MISS || (kind[i] == SWAP && optional[i])) {
        see(i, expected(kept[i]));
      }
    }
  }

  boolean has(byte wanted) {
    return (kinds & (1 << wanted)) != 0;
  }

  int writeLength(int call) {
    return writeFrom[call + 1] - writeFrom[call];
  }

  /** Whether what the call saw is the whole conversation, and not only its end. */
  boolean seesAll(int call) {
    return seenLength[call] < limit[call];
  }

  int lastSeen(int call) {
    return tape.cells[seenFrom[call] + seenLength[call] - 1];
  }

  /** Fills in the next call, and says whether it can matter. */
  private boolean add(Call call) {
    Operation operation = call.operation();
    boolean ok = call.ok();
    byte type = typeOf(call);
    limit[size] = type == POP ? 1 : window;
    if (operation.type() == ConversationOperation.LAST) {
      limit[size] = Math.min(window, operation.get(ConversationArguments.LAST));
    }
    List<Message> answer = call.answer().messages();
    if ((type == READ && (!ok || (limit[size] == 0 && answer.isEmpty())))
        || (type == APPEND && operation.messages().isEmpty())) {
      return false;
    }
    kind[size] = type;
    kinds |= 1 << type;
    start[size] = call.start().order();
    end[size] = call.end().order();
    optional[size] = !ok;
    write(type == MISS ? List.of() : operation.messages());
    see(size, type == SWAP && ok ? expected(call) : answer);
    return true;
  }

  private static byte typeOf(Call call) {
    OperationType kind = call.type();
    if (kind == ConversationOperation.REPLACE_IF) {
      return call.answer() instanceof Answer.Flag flag && !flag.value() ? MISS : SWAP;
    }
    if (kind == ConversationOperation.REPLACE || kind == ConversationOperation.CLEAR) {
      return REPLACE;
    }
    return kind == ConversationOperation.APPEND
        ? APPEND
        : kind == ConversationOperation.POP ? POP : READ;
  }

  private static List<Message> expected(Call call) {
    return call.operation().find(ConversationArguments.EXPECTED).orElse(List.of());
  }

  private void write(List<Message> messages) {
    int at = writeFrom[size];
    int count = messages.size();
    if (at + count > written.length) {
      written = Arrays.copyOf(written, (at + count) * 2);
    }
    for (int i = 0; i < count; i++) {
      Message message = messages.get(i);
      toolResults |= ConversationModel.isToolResult(message);
      written[at + i] = tape.token(message);
    }
    writeFrom[size + 1] = at + count;
  }

  private void see(int call, List<Message> messages) {
    seenFrom[call] = tape.place(messages);
    seenLength[call] = messages.size();
  }
}
