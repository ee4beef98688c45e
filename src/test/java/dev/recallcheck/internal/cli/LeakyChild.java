package dev.recallcheck.internal.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A layer that leaves the user out of its key, and needs neither a server nor a disk. */
final class LeakyChild {
  private LeakyChild() {}

  static String command(Path folder) throws IOException {
    Path script =
        Files.writeString(
            folder.resolve("leaky.py"),
            """
            import json, sys
            spaces = {}
            for line in sys.stdin:
                call = json.loads(line)
                if call["op"] == "open":
                    chats = spaces.setdefault(call["namespace"], {})
                    result = {"ops": ["append", "history"]}
                else:
                    result = chats.setdefault(call["session"], [])
                    result += call.get("messages", [])
                print(json.dumps({"call": call["call"], "result": result}), flush=True)
            """);
    return "python3 -S " + script;
  }
}
