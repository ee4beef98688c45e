package dev.recallcheck.internal.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recallcheck.internal.format.Resources;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.function.Consumer;

/** What every page has around its content. */
public final class PageLayout {
  /** A browser hashes the sheet with plain line feeds, whatever git has checked out. */
  private static final String STYLE =
      Resources.text("internal/page/page.css").replaceAll("\\s+", " ");

  /** The browser may use this one style sheet, and may load, run and send nothing. */
  private static final String PAGE =
      """
      <!DOCTYPE html>
      <html lang="en"><head><meta charset="utf-8"/>\
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; \
      style-src 'sha256-%s'; base-uri 'none'; form-action 'none'"/>\
      <meta name="viewport" content="width=device-width, initial-scale=1"/>\
      %s<style>%s</style></head>%s</html>
      """;

  private PageLayout() {}

  public static String around(String title, String check, Consumer<Element> content) {
    Element body = new Element("body");
    Element header = body.add("header");
    header.add("strong").text("RecallCheck");
    header.add("span").text(check);
    content.accept(body.add("main"));
    Element fullTitle = new Element("title").text(title + " - RecallCheck");
    return PAGE.formatted(sha256(STYLE), fullTitle, STYLE, body);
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
