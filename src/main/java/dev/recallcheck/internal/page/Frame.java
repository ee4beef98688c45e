package dev.recallcheck.internal.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recallcheck.internal.format.Packed;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.function.Consumer;

/** What every page has around its content. */
final class Frame {
  /** A browser hashes the sheet with plain line feeds, whatever git has checked out. */
  private static final String STYLE = Packed.text("internal/page/page.css").replaceAll("\\s+", " ");

  /** The browser may use this one style sheet, and may load, run and send nothing. */
  private static final String POLICY =
      "default-src 'none'; style-src 'sha256-%s'; base-uri 'none'; form-action 'none'"
          .formatted(sha256(STYLE));

  private Frame() {}

  static String around(String title, String check, Consumer<Markup> content) {
    Markup html = new Markup().verbatim("<!DOCTYPE html>\n");
    html.tag(
        "html",
        () ->
            html.tag("head", () -> head(html, title)).tag("body", () -> body(html, check, content)),
        "lang",
        "en");
    return html + "\n";
  }

  private static void head(Markup html, String title) {
    html.empty("meta", "charset", "utf-8")
        .empty("meta", "http-equiv", "Content-Security-Policy", "content", POLICY)
        .empty("meta", "name", "viewport", "content", "width=device-width, initial-scale=1")
        .tag("title", title + " - RecallCheck")
        .tag("style", () -> html.verbatim(STYLE));
  }

  private static void body(Markup html, String check, Consumer<Markup> content) {
    html.tag("header", () -> html.tag("strong", "RecallCheck").tag("span", check))
        .tag("main", () -> content.accept(html));
  }

  private static String sha256(String text) {
    try {
      return Base64.getEncoder()
          .encodeToString(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
