package dev.recallcheck;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The pages in Chromium, with hostile values in them. {@code .ci/browser} runs it. */
@Tag("browser")
class BrowserTest {
  /** The lowest WCAG contrast of any text against the backgrounds behind it. */
  private static final String CONTRAST =
      """
      (() => {
        const canvas = new OffscreenCanvas(1, 1).getContext('2d', {willReadFrequently: true});
        const light = colours => {
          colours.forEach(colour => { canvas.fillStyle = colour; canvas.fillRect(0, 0, 1, 1); });
          const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map(byte => byte / 255)
              .map(c => c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4);
          return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
        };
        const behind = e => e ? [...behind(e.parentElement), getComputedStyle(e).backgroundColor] : [];
        return Math.min(...[...document.querySelectorAll('body *')]
            .filter(e => [...e.childNodes].some(node => node.nodeType === Node.TEXT_NODE))
            .map(e => light([getComputedStyle(e).color]) / light(behind(e)))
            .map(ratio => Math.max(ratio, 1 / ratio)));
      })()
      """;

  private static final String LEFT_OF_CALLS =
      "[...document.querySelectorAll('.call .what')].map(e => e.getBoundingClientRect().left)";

  @TempDir static Path folder;
  private static Browser browser;
  private static Path runPage;
  private static Path findingPage;

  @BeforeAll
  static void start() throws Exception {
    HostileMemory.check(folder.resolve("reports"));
    try (Stream<Path> files = Files.list(folder.resolve("reports"))) {
      List<Path> pages = files.filter(f -> f.toString().endsWith(".html")).sorted().toList();
      runPage = pages.get(0);
      findingPage = pages.get(1);
    }
    for (int clients : List.of(3, 5)) {
      HostileMemory.race(clients, folder.resolve("race" + clients));
    }
    browser = new Browser(folder.resolve("profile"));
    browser.connect(folder.resolve("profile"));
  }

  private static Path race(int clients) {
    return folder.resolve("race" + clients + "/page.html");
  }

  @AfterAll
  static void stop() {
    if (browser != null) {
      browser.close();
    }
  }

  @ParameterizedTest
  @CsvSource({"1280, light", "1280, dark", "320, light", "320, dark"})
  void aPageFitsIsLegibleLoadsNothingAndShowsValuesAsText(int width, String scheme)
      throws Exception {
    for (Path page : List.of(runPage, findingPage, race(3), race(5))) {
      browser.open(page, width, scheme);

      assertThat(browser.value("document.documentElement.scrollWidth").asInt())
          .isLessThanOrEqualTo(width);
      assertThat(browser.value(CONTRAST).asDouble()).isGreaterThanOrEqualTo(4.5);
      assertThat(
              browser
                  .value("getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0] < 128")
                  .asBoolean())
          .isEqualTo(scheme.equals("dark"));
      assertThat(browser.value("document.body.innerText").asText())
          .contains("<img src=x onerror=alert(1)>&amp;");
      assertThat(browser.value("document.querySelectorAll('img, script').length").asInt()).isZero();
      assertThat(browser.events("Network.requestWillBeSent")).hasSize(1);
      assertThat(browser.events("Log.entryAdded")).isEmpty();
    }
  }

  @Test
  void clientsStandSideBySideOnlyWhereThereIsRoom() throws Exception {
    browser.open(findingPage, 1280, "light");
    assertThat(browser.value("new Set(" + LEFT_OF_CALLS + ").size").asInt()).isEqualTo(2);

    browser.open(findingPage, 320, "light");
    assertThat(browser.value("new Set(" + LEFT_OF_CALLS + ").size").asInt()).isEqualTo(1);
  }

  @Test
  void threeClientsGetAColumnEachAndMoreGetARailAndALetterEach() throws Exception {
    String rails =
        "new Set([...document.querySelectorAll('.call .own')].map(e => e.getBoundingClientRect().left)).size";
    String letters =
        "new Set([...document.querySelectorAll('.call .client')].filter(e => e.offsetWidth > 1).map(e => e.innerText)).size";

    browser.open(race(3), 1280, "light");
    assertThat(browser.value("new Set(" + LEFT_OF_CALLS + ").size").asInt()).isEqualTo(3);
    for (int width : List.of(1280, 320)) {
      browser.open(race(5), width, "light");
      assertThat(browser.value(rails).asInt()).isEqualTo(5);
      assertThat(browser.value(letters).asInt()).isEqualTo(5);
    }
  }

  @Test
  void thePolicyStopsAScriptThatGotIntoThePage() throws Exception {
    Path tampered = folder.resolve("tampered.html");
    Files.writeString(
        tampered,
        Files.readString(findingPage)
            .replace("<main>", "<main><script>document.title = 'ran'</script>"));

    browser.open(tampered, 1280, "light");

    assertThat(browser.value("document.scripts.length + document.title").asText())
        .startsWith("1lost-write");
  }

  @Test
  void theKeyboardReachesAFindingAndAScreenReaderHearsWhoDidWhat() throws Exception {
    browser.open(runPage, 1280, "light");
    for (Map.Entry<String, Integer> key : List.of(Map.entry("Tab", 9), Map.entry("Enter", 13))) {
      browser.send(
          "Input.dispatchKeyEvent",
          Map.of("type", "keyDown", "key", key.getKey(), "windowsVirtualKeyCode", key.getValue()));
    }

    assertThat(browser.value("document.querySelector(':target h2').innerText").asText())
        .contains("is missing");
    assertThat(browser.send("Accessibility.getFullAXTree", Map.of()).toString())
        .contains(
            "\"main\"", "\"heading\"", "\"listitem\"", "calls", "as part of the likely cause");
  }
}
