import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.smpireplay.api.Platform;
import org.smpireplay.api.Replay;
import org.smpireplay.api.Result;
import org.smpireplay.api.Trace;

/** Given a platform and traces, prints for each trace the mean of its ranks' finish times, in seconds. */
final class MeanFinish {
    public static void main(String[] arguments) throws IOException {
        Platform platform = Platform.read(Path.of(arguments[0]));
        for (int i = 1; i < arguments.length; i++) {
            Result result = Replay.of(Trace.read(Path.of(arguments[i])), platform).run();
            System.out.println(IntStream.range(0, result.ranks())
                    .mapToDouble(result::finishSeconds)
                    .average()
                    .orElseThrow());
        }
    }
}
