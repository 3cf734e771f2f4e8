package org.smpireplay.cli.options;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** What every command shares: help, the two streams, and the wording of a warning. {@link Main} reports failures. */
@Command(sortOptions = false, abbreviateSynopsis = true, usageHelpWidth = 100, footerHeading = "%nExamples:%n")
public abstract class Subcommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec spec;

    // Those of a command that picocli has not seen.
    private @Nullable PrintWriter out;
    private @Nullable PrintWriter err;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            order = Integer.MAX_VALUE,
            description = "Show this help.")
    boolean help;

    /** Does the work and returns the exit status. */
    @Override
    public abstract Integer call() throws IOException, InterruptedException;

    /** Gives its streams to a command that was not parsed by picocli. */
    public final void useStreams(PrintWriter out, PrintWriter err) {
        this.out = out;
        this.err = err;
    }

    /** For results. */
    protected final PrintWriter out() {
        return out != null ? out : spec.commandLine().getOut();
    }

    /** For progress, warnings and errors. */
    protected final PrintWriter err() {
        return err != null ? err : spec.commandLine().getErr();
    }

    protected final void warn(Iterable<?> warnings) {
        for (Object warning : warnings) {
            err().println("warning: " + warning);
        }
    }
}
