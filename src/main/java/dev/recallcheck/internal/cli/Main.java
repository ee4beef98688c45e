package dev.recallcheck.internal.cli;

import dev.recallcheck.internal.FullHeap;
import dev.recallcheck.internal.Secrets;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.format.Durations;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.judge.Status;
import dev.recallcheck.internal.launch.ParentWatch;
import dev.recallcheck.internal.launch.ServerSet;
import dev.recallcheck.internal.model.Memories;
import dev.recallcheck.internal.scenario.Fault;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.ListResourceBundle;
import java.util.Objects;
import java.util.function.Function;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.TypeConversionException;

/** The {@code recallcheck} command. */
@Command(
    name = "recallcheck",
    description =
        "Finds the ways in which an AI agent's memory loses, leaks or corrupts what it was told.",
    footer = {
      "%nExamples:",
      "  recallcheck demo",
      "  recallcheck init python",
      "  recallcheck check --exec 'python adapter.py' --server ${bundle:servers.example}",
      "  recallcheck replay shrink-reports/leak-91c4.json --exec 'python adapter.py'",
      "%nExit codes: 0 pass, 1 fail, 2 bad usage or environment, 3 inconclusive."
    })
public final class Main {
  static final int BAD_USAGE = 2;

  private static final List<Class<? extends Subcommand>> COMMANDS =
      List.of(
          CheckCommand.class,
          ReplayCommand.class,
          VerifyCommand.class,
          KnownCommand.class,
          MergeCommand.class,
          InitCommand.class,
          DemoCommand.class,
          ListCommand.class);

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = CommandLine.ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version.")
  boolean version;

  final Terminal terminal;

  /** What the help says of memories, faults and servers, inserted by {@code ${bundle:KEY}}. */
  private static final class HelpWords extends ListResourceBundle {
    HelpWords() {
      setParent(new ServerOptions.Help());
    }

    @Override
    protected Object[][] getContents() {
      List<String> names = Memories.names();
      return new Object[][] {
        {"memories.names", String.join("|", names)},
        {"memories.first", names.get(0)},
        {"memories.example", names.get(1)},
        {"faults", Words.list(EnumSet.allOf(Fault.class))}
      };
    }
  }

  private Main(Terminal terminal) {
    this.terminal = terminal;
  }

  public static void main(String[] args) {
    PrintWriter out = new PrintWriter(System.out, true, StandardCharsets.UTF_8);
    PrintWriter err = new PrintWriter(System.err, true, StandardCharsets.UTF_8);
    // Whatever a layer or a library prints stays out of the results.
    System.setOut(System.err);
    ParentWatch.start();
    System.exit(run(args, out, err, Terminal.ofThisProcess()));
  }

  /** Runs a command, and returns its exit code. */
  public static int run(String[] args, PrintWriter out, PrintWriter err) {
    return run(args, out, err, Terminal.PLAIN);
  }

  private static int run(String[] args, PrintWriter out, PrintWriter err, Terminal terminal) {
    try {
      CommandLine parser = parser(terminal, args).setOut(out).setErr(err);
      parser.setParameterExceptionHandler((e, given) -> refuseUsage(err, e, given));
      parser.setExecutionExceptionHandler((e, command, parsed) -> crash(err, e));
      int exit = parser.execute(args);
      return out.checkError() ? refuse(err, "cannot write to standard output") : exit;
    } catch (VirtualMachineError | LinkageError e) {
      return crash(err, e);
    }
  }

  /** Declaring a command takes time, so where the arguments begin with one, it is the only one. */
  private static CommandLine parser(Terminal terminal, String... args) {
    String built = Main.class.getPackage().getImplementationVersion();
    CommandLine parser = new CommandLine(new Main(terminal));
    List<Class<? extends Subcommand>> named =
        COMMANDS.stream()
            .filter(
                type -> args.length > 0 && type.getAnnotation(Command.class).name().equals(args[0]))
            .toList();
    (named.isEmpty() ? COMMANDS : named).forEach(parser::addSubcommand);
    String version = Objects.requireNonNullElse(built, "(not from its jar)");
    parser.getCommandSpec().version("recallcheck " + version);
    return parser
        .setColorScheme(CommandLine.Help.defaultColorScheme(terminal.colour() ? Ansi.ON : Ansi.OFF))
        .setResourceBundle(new HelpWords())
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setOptionsCaseInsensitive(true)
        .setSubcommandsCaseInsensitive(true)
        .registerConverter(Long.class, converter(Long::valueOf))
        .registerConverter(Integer.class, converter(Integer::valueOf))
        .registerConverter(int.class, converter(Integer::valueOf))
        .registerConverter(Duration.class, converter(Durations::parse))
        .registerConverter(ServerSet.class, converter(ServerSet::named));
  }

  /** Left to itself, picocli would name Java's classes in its message. */
  private static <T> CommandLine.ITypeConverter<T> converter(Function<String, T> parser) {
    return text -> {
      try {
        return parser.apply(text);
      } catch (NumberFormatException e) {
        throw new TypeConversionException("'" + text + "' is not a whole number, or is too large");
      } catch (IllegalArgumentException | SetupException e) {
        throw new TypeConversionException(String.valueOf(e.getMessage()));
      }
    };
  }

  /** A bad flag must not leave an earlier pass in place, so the other flags are read past it. */
  private static void discardOldResults(String[] args) {
    CommandLine lenient = parser(Terminal.PLAIN);
    lenient.getCommandSpec().parser().collectErrors(true);
    lenient.getSubcommands().values().forEach(c -> c.getCommandSpec().parser().collectErrors(true));
    try {
      for (CommandLine command : lenient.parseArgs(args).asCommandLineList()) {
        if (command.getCommand() instanceof CheckCommand check) {
          check.prepareOutputs();
        } else if (command.getCommand() instanceof MergeCommand merge) {
          merge.output.files().prepare(null);
        }
      }
    } catch (SetupException | ParameterException ignored) {
      // The command is refused anyway, for its first mistake.
    }
  }

  private static int refuseUsage(PrintWriter err, ParameterException e, String[] args) {
    discardOldResults(args);
    // A misspelt option is echoed with its value, which may be a URL with a password.
    String message = Show.visible(Secrets.hide(String.valueOf(e.getMessage())));
    String command = e.getCommandLine().getCommandSpec().qualifiedName();
    return refuse(err, message + " (see " + command + " --help)");
  }

  /** A failure of our own must not exit 1, which would blame the layer. */
  private static int crash(PrintWriter err, Throwable thrown) {
    Throwable cause =
        thrown instanceof SetupException ? thrown : FullHeap.behind(thrown).orElse(null);
    if (cause != null) {
      return refuse(err, String.valueOf(cause.getMessage()));
    }
    thrown.printStackTrace(err);
    return refuse(err, "internal error: " + thrown);
  }

  private static int refuse(PrintWriter err, String message) {
    err.println("recallcheck: " + message);
    return BAD_USAGE;
  }

  static int exitCode(Status status) {
    return switch (status) {
      case PASS -> 0;
      case FAIL -> 1;
      case INCONCLUSIVE -> 3;
    };
  }
}
