package org.smpireplay.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.smpireplay.cli.output.StandardStream;
import org.smpireplay.cli.run.PlainRun;
import org.smpireplay.cli.run.RunCommand;
import org.smpireplay.cli.run.SmpirunCommand;
import org.smpireplay.engine.mpi.CannotCompleteException;
import org.smpireplay.studies.Failure;
import org.smpireplay.studies.Failures;
import org.smpireplay.studies.Release;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The entry point: picks the command, runs it, and turns what it throws into a message and an exit status. */
@Command(
        name = "smpi-replay",
        description = "Replays an MPI trace on a simulated network and predicts its runtime.",
        mixinStandardHelpOptions = true,
        usageHelpWidth = 100,
        footerHeading = "%nExamples:%n",
        footer = {
            "  smpi-replay record -o app.trace -- mpirun -np 8 ./app",
            "  smpi-replay run app.trace --platform cluster.xml --explain",
            "  smpi-replay run --help"
        })
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        loadLessOfPicocli();
        System.exit(run(args, StandardStream.out(), StandardStream.err()));
    }

    /** Picocli would otherwise spend a tenth of a short command's time on converters that no option needs. */
    static void loadLessOfPicocli() {
        System.setProperty("picocli.converters.excludes", "java.(sql|time).*");
        System.setProperty("picocli.disable.closures", "true");
    }

    /** Runs one command line and returns its exit status. */
    public static int run(String[] args, PrintWriter out, PrintWriter err) {
        int status;
        try {
            Optional<RunCommand> plain = PlainRun.of(List.of(args));
            if (plain.isPresent()) {
                plain.get().useStreams(out, err);
                status = plain.get().call();
            } else {
                status = execute(withHelpAsFlag(args), out, err);
            }
        } catch (IOException | RuntimeException | VirtualMachineError thrown) {
            status = report(thrown, err);
        }
        if (out.checkError() && status == 0) {
            status = report(Failure.badInput("could not write all of the standard output"), err);
        }
        err.flush();
        return status;
    }

    /** The parser for every command. */
    public static CommandLine commandLine() {
        return commandLine(Commands.NAMES);
    }

    private static CommandLine commandLine(List<String> names) {
        CommandLine commandLine = new CommandLine(new Main());
        commandLine.getCommandSpec().version("smpi-replay " + Release.version());
        for (String name : names) {
            commandLine.addSubcommand(name, Commands.named(name));
        }
        return commandLine.setCaseInsensitiveEnumValuesAllowed(true).setExpandAtFiles(false);
    }

    private static CommandLine parserFor(List<String> arguments) {
        if (!arguments.isEmpty() && Commands.NAMES.contains(arguments.get(0))) {
            return commandLine(arguments.subList(0, 1));
        }
        return SmpirunCommand.recognises(arguments)
                ? new CommandLine(new SmpirunCommand())
                        .setPosixClusteredShortOptionsAllowed(false)
                        .setOverwrittenOptionsAllowed(true)
                        .setExpandAtFiles(false)
                : commandLine();
    }

    private static int execute(String[] args, PrintWriter out, PrintWriter err) {
        CommandLine commandLine = parserFor(List.of(args))
                .setOut(out)
                .setErr(err)
                .setParameterExceptionHandler((mistake, unused) -> UsageMistakes.report(mistake, err))
                .setExecutionExceptionHandler((thrown, command, parsed) -> report(thrown, err));
        if (args.length == 0) {
            commandLine.usage(err);
            return Failure.BAD_INPUT;
        }
        return commandLine.execute(args);
    }

    /** Reads {@code help run} as {@code run --help}. */
    private static String[] withHelpAsFlag(String[] args) {
        if (args.length == 0 || !args[0].equals("help")) {
            return args;
        }
        String[] words = Arrays.copyOfRange(args, 1, args.length + 1);
        words[args.length - 1] = "--help";
        return words;
    }

    private static int report(Throwable thrown, PrintWriter err) {
        Failure failure = Failures.of(thrown);
        if (thrown instanceof CannotCompleteException stuck) {
            stuck.warnings().forEach(warning -> err.println("warning: " + warning));
        }
        err.println("error: " + failure.getMessage());
        if (failure.status() == Failure.BUG) {
            thrown.printStackTrace(err);
        }
        return failure.status();
    }
}
