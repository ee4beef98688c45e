package dev.recallcheck.internal.memories.conversation.arrays;

import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.check.Budget;
import dev.recallcheck.internal.check.Legality;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The ok and unknown calls on one conversation as arrays of numbers, in the order of their starts.
 * The code of this package has no streams, lambdas or hashed records, because a JVM takes longer to
 * link those than to check a history.
 */
public final class CallArrays {
  public static final byte READ = 0;
  public static final byte APPEND = 1;

  /** A replace, or a clear. */
  public static final byte REPLACE = 2;

  /** A replaceIf that answered true, or whose outcome is unknown. */
  public static final byte SWAP = 3;

  /** A replaceIf that answered false. */
  static final byte MISS = 4;

  public static final byte POP = 5;

  final int window;
  final byte[] type;
  final long[] start;
  final long[] end;
  final boolean[] optional;

  /** Call i writes the tokens from {@code writeFrom[i]} up to {@code writeFrom[i + 1]}. */
  final int[] writeFrom;

  /** Where among the seen messages the list stands that a call returned or expected. */
  final int[] seenFrom;

  final int[] seenLength;

  /** The most messages that the call could have seen. */
  final int[] limit;

  final SeenMessages seen;

  /** By call: those that must come first, although their times may overlap. Mostly null. */
  final int[] @Nullable [] after;

  int[] written = new int[16];
  int size;
  private final List<List<Message>> expected = new ArrayList<>();
  private final List<Call> taken = new ArrayList<>();
  private boolean toolResults;
  private boolean ordered;
  private int types;

  /** Makes room for so many calls. */
  public CallArrays(Values values, int window, int most) {
    this.window = window;
    type = new byte[most];
    start = new long[most];
    end = new long[most];
    optional = new boolean[most];
    writeFrom = new int[most + 1];
    seenFrom = new int[most];
    seenLength = new int[most];
    limit = new int[most];
    after = new int[most][];
    seen = new SeenMessages(values);
  }

  /**
   * Takes the next call, unless it cannot matter.
   *
   * @param asked how many of the newest messages a read asks for
   * @param expects what a replaceIf expects
   */
  public void add(Call call, byte given, int asked, List<Message> expects) {
    boolean ok = call.ok();
    byte type = call.answer() instanceof Answer.Flag flag && !flag.value() ? MISS : given;
    limit[size] = type == POP ? 1 : Math.min(window, asked);
    List<Message> messages = call.operation().messages();
    List<Message> answer = call.answer().messages();
    if ((type == READ && (!ok || (limit[size] == 0 && answer.isEmpty())))
        || (type == APPEND && messages.isEmpty())) {
      return;
    }
    this.type[size] = type;
    types |= 1 << type;
    start[size] = call.start().order();
    end[size] = call.end().order();
    optional[size] = !ok;
    write(type == MISS ? List.of() : messages);
    see(size, type == SWAP && ok ? expects : answer);
    expected.add(expects);
    taken.add(call);
    size++;
  }

  /** Once all calls are added, puts some of them after others. */
  public void orderAfter(Map<Call, List<Call>> earlier) {
    IdentityHashMap<Call, Integer> numbers = new IdentityHashMap<>();
    for (int i = 0; i < size && !earlier.isEmpty(); i++) {
      numbers.put(taken.get(i), i);
    }
    for (int i = 0; i < size; i++) {
      List<Call> first = earlier.get(taken.get(i));
      if (first != null) {
        ordered = true;
        after[i] = first.stream().filter(numbers::containsKey).mapToInt(numbers::get).toArray();
      }
    }
  }

  /**
   * The arrays know no tool results, so with these a history may be legal although they deny it.
   */
  public boolean hasToolResults() {
    return toolResults;
  }

  /** A window that is never full parts no tool result from its call. */
  public boolean mayPartToolResults() {
    return toolResults && writeFrom[size] > window;
  }

  /** The verdict, once all calls are added: by inference where it applies, or else by a search. */
  public Legality decide(Budget budget) {
    // What calls only expected goes last, since it need never have been there.
    int found = seen.length;
    for (int i = 0; i < size; i++) {
      if (type[i] == MISS || (type[i] == SWAP && optional[i])) {
        see(i, expected.get(i));
      }
    }
    Neighbours neighbours = new Neighbours(this, found);
    Legality inferred = OrderInference.of(this, neighbours);
    // Inference knows only times, so it may allow what a further order does not.
    return inferred == Legality.UNDECIDED || (inferred == Legality.LEGAL && ordered)
        ? new ArraySearch(this, neighbours).search(budget)
        : inferred;
  }

  boolean has(byte wanted) {
    return (types & (1 << wanted)) != 0;
  }

  int writeLength(int call) {
    return writeFrom[call + 1] - writeFrom[call];
  }

  int firstWritten(int call) {
    return written[writeFrom[call]];
  }

  int lastWritten(int call) {
    return written[writeFrom[call + 1] - 1];
  }

  /** Whether what the call saw is the whole conversation, and not only its end. */
  boolean seesAll(int call) {
    return seenLength[call] < limit[call];
  }

  int lastSeen(int call) {
    return seen.cells[seenFrom[call] + seenLength[call] - 1];
  }

  private void write(List<Message> messages) {
    int at = writeFrom[size];
    int count = messages.size();
    if (at + count > written.length) {
      written = Arrays.copyOf(written, (at + count) * 2);
    }
    for (int i = 0; i < count; i++) {
      Message message = messages.get(i);
      toolResults |= Values.isToolResult(message);
      written[at + i] = seen.token(message);
    }
    writeFrom[size + 1] = at + count;
  }

  private void see(int call, List<Message> messages) {
    seenFrom[call] = seen.place(messages);
    seenLength[call] = messages.size();
  }
}
