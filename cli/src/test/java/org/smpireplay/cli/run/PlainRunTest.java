package org.smpireplay.cli.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.smpireplay.cli.Main;

class PlainRunTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "run a.trace",
                "run @a.trace --format text",
                "run --format json index --platform cluster.xml --hostfile hosts",
                "run a.trace -p ethernet --placement cyclic --ranks-per-node 16",
                "run a.trace --set scale.cpu=2 --set network.latency-factor=0:1,9:2 --set scale.cpu=2"
            })
    void aPlainLineGivesTheCommandThatPicocliWould(String line) {
        String[] words = line.split(" ", -1);
        Object parsed =
                Main.commandLine().parseArgs(words).subcommand().commandSpec().userObject();

        assertThat(PlainRun.of(List.of(words)).orElseThrow())
                .usingRecursiveComparison()
                .ignoringFields("spec")
                .isEqualTo(parsed);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "run",
                "inspect a.trace",
                "run a.trace b.trace",
                "run a.trace --help",
                "run a.trace --explain",
                "run --strict a.trace",
                "run -- a.trace",
                "run a.trace -p",
                "run a.trace -p --strict",
                "run a.trace -p ethernet --platform infiniband",
                "run a.trace --platform=ethernet",
                "run a.trace --format JSON",
                "run a.trace --format json --format text",
                "run a.trace --hostfile a --hostfile b",
                "run a.trace --ranks-per-node 0",
                "run a.trace --ranks-per-node 99999999999",
                "run a\0.trace"
            })
    void anyOtherIsLeftToPicocli(String line) {
        assertThat(PlainRun.of(List.of(line.split(" ", -1)))).isEmpty();
    }
}
