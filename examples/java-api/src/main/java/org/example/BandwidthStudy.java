package org.example;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.smpireplay.api.Platform;
import org.smpireplay.api.Replay;
import org.smpireplay.api.ReplayException;
import org.smpireplay.api.Result;
import org.smpireplay.api.Trace;

/** Prints how a trace's runtime follows the bandwidth of the links. */
public final class BandwidthStudy {
    private BandwidthStudy() {}

    public static void main(String[] args) throws IOException {
        if (args.length != 2) {
            System.err.println("usage: BandwidthStudy TRACE FILE|PRESET");
            System.exit(2);
        }
        try {
            Path file = Path.of(args[1]);
            Platform platform = Files.exists(file) ? Platform.read(file) : Platform.preset(args[1]);
            study(Replay.of(Trace.read(Path.of(args[0])), platform));
        } catch (ReplayException failure) {
            System.err.println("error: " + failure.getMessage());
            System.exit(failure.isBadInput() ? 2 : 3);
        }
    }

    private static void study(Replay replay) {
        for (String factor : List.of("0.5", "1", "2", "4")) {
            Result result = replay.with("scale.bandwidth", factor).run();
            result.warnings().forEach(warning -> System.err.println("warning: " + warning));
            System.out.printf("bandwidth x%-3s  %.6f s%n", factor, result.predictedSeconds());
        }
    }
}
