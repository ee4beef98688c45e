package dev.recallcheck.internal.model;

import dev.recallcheck.adapter.Embedder;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The deterministic embedder: a text is the sum of its words, each a fixed random direction. Like a
 * real model it ignores letter case, spacing and punctuation, so a layer may tidy a text first.
 *
 * <p>Each model shuffles the axes in its own way. Similarities within a model are therefore the
 * same for all, and the reference model need not know which one a layer chose; across models they
 * are noise.
 */
public record WordEmbedder(@Override String model) implements Embedder {
  public static final WordEmbedder FIRST = version(1);

  private static final int DIMENSIONS = 16;
  private static final Pattern WORD = Pattern.compile("[a-z0-9]+");

  public static WordEmbedder version(int number) {
    return new WordEmbedder("recallcheck-" + number);
  }

  @Override
  public int dimensions() {
    return DIMENSIONS;
  }

  @Override
  public Embedder forModel(String name) {
    return new WordEmbedder(name);
  }

  @Override
  public float[] embed(String text) {
    double[] sum = new double[DIMENSIONS];
    List<String> words =
        WORD.matcher(Normalizer.normalize(text, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT))
            .results()
            .map(MatchResult::group)
            .toList();
    for (String word : words.isEmpty() ? List.of("") : words) {
      Random direction = seeded(word);
      for (int i = 0; i < DIMENSIONS; i++) {
        sum[i] += direction.nextDouble() - 0.5;
      }
    }
    double length = Math.sqrt(Arrays.stream(sum).map(x -> x * x).sum());
    Random shuffle = seeded(model);
    List<Integer> axes = new ArrayList<>(IntStream.range(0, DIMENSIONS).boxed().toList());
    Collections.shuffle(axes, shuffle);
    float[] vector = new float[DIMENSIONS];
    for (int i = 0; i < DIMENSIONS; i++) {
      vector[axes.get(i)] = (float) ((shuffle.nextBoolean() ? sum[i] : -sum[i]) / length);
    }
    return vector;
  }

  private static Random seeded(String word) {
    long hash = 0;
    for (int i = 0; i < word.length(); i++) {
      hash = (hash + word.charAt(i)) * 0x9E3779B97F4A7C15L;
      hash ^= hash >>> 29;
    }
    return new Random(hash);
  }
}
