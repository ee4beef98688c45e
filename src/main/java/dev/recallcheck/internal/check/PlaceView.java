package dev.recallcheck.internal.check;

import dev.recallcheck.internal.model.Place;
import dev.recallcheck.internal.model.PlaceContent;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How the places of a memory look to a model that a user has written. */
public interface PlaceView {
  /** The session or the id that sets it apart among its user's places. */
  String key(Place place);

  /** What it holds, in a form that the model may change. Null stands for no item. */
  @Nullable Object shown(Place place, PlaceContent content);

  /** What it may hold once the model has turned its old content into this value. */
  List<PlaceContent> stored(PlaceContent old, @Nullable Object value);
}
