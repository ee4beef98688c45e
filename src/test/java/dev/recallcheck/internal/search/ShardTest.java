package dev.recallcheck.internal.search;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShardTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 24})
  void eachScenarioBelongsToOneShardAndEachShardMeetsEveryTheme(int count) {
    List<Long> all = new ArrayList<>();
    for (int number = 0; number < count; number++) {
      List<Long> own = IntStream.range(0, 600).mapToObj(Shard.of(number, count)::scenario).toList();
      assertThat(own).isSorted();
      assertThat(own.stream().map(index -> index % 24).distinct()).hasSize(24);
      all.addAll(own);
    }

    assertThat(all.stream().sorted().toList())
        .isEqualTo(LongStream.range(0, 600L * count).boxed().toList());
  }
}
