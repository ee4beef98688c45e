package dev.recallcheck.internal.memories.conversation.arrays;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The sort of indexes by their keys. */
class IndexSortTest {

  @Test
  void equalKeysKeepTheirOrder() {
    Random random = new Random(1);
    for (int count = 0; count < 40; count++) {
      long[] keys = random.longs(count + 1, 0, 8).toArray();
      List<Integer> stable =
          IntStream.range(0, count).boxed().sorted(Comparator.comparingLong(i -> keys[i])).toList();
      assertThat(IntStream.of(IndexSort.of(keys, count)).boxed()).containsExactlyElementsOf(stable);
    }
  }
}
