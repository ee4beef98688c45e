package dev.recallcheck.internal.files;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.recallcheck.internal.format.Documents;
import dev.recallcheck.internal.format.FileType;
import dev.recallcheck.internal.format.Json;
import dev.recallcheck.internal.format.Node;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Memory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The contract that a check was given, before it is known what the adapter adds to that. */
public final class GivenContract {
  public static final GivenContract NONE = new GivenContract(null, null);

  private final @Nullable Contract alone;

  /** What a user wrote; null if the contract is whole as it is. */
  private final @Nullable Node written;

  private GivenContract(@Nullable Contract alone, @Nullable Node written) {
    this.alone = alone;
    this.written = written;
  }

  /** One to which no adapter adds, such as that of a report. Null gives none. */
  public static GivenContract whole(@Nullable Contract contract) {
    return new GivenContract(contract, null);
  }

  public static GivenContract load(Path file) {
    return parse(Documents.read(file, FileType.CONTRACT), file.toString());
  }

  public static GivenContract parse(String yaml, String source) {
    Node written = Documents.yaml(yaml, source);
    return new GivenContract(ContractReader.read(written), written);
  }

  public @Nullable Contract alone() {
    return alone;
  }

  /**
   * The contract of the check.
   *
   * @param adapters the YAML of the keys that hold unless the user has given them; may be empty
   */
  public Contract over(Memory memory, String adapters) {
    if (alone != null && (written == null || adapters.isBlank() || alone.memory() != memory)) {
      return alone;
    }
    ObjectNode merged = Json.object().put("memory", memory.name());
    List<Node> layers = new ArrayList<>();
    if (!adapters.isBlank()) {
      layers.add(Documents.yaml(adapters, "the adapter's contract").only(ContractReader.keys()));
    }
    Optional.ofNullable(written).ifPresent(layers::add);
    for (Node layer : layers) {
      for (String key : ContractReader.keys()) {
        layer.entry(key).map(Node::plain).ifPresent(value -> merged.set(key, Json.tree(value)));
      }
    }
    return ContractReader.read(
        Documents.json(
            merged.toString(),
            "the contract, with the keys that the adapter adds",
            FileType.CONTRACT));
  }
}
