package org.smpireplay.cli.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.smpireplay.cli.sweep.Sweeps.entries;
import static org.smpireplay.cli.sweep.Sweeps.sweep;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.smpireplay.cli.Invocation;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class SlurmSweepTest {
    private static final String STUDY = "it's a \"study\" $HOME %j.yaml";
    private static final String[] FLAGS = {
        "--vary=scale.cpu=1,2", "--set=scale.latency=3", "--set", "sharing=none", "--format=json"
    };

    private OneNodeSlurm slurm;
    private Path folder;
    private Path store;

    @BeforeAll
    void startSlurm(@TempDir Path slurmFolder) throws Exception {
        slurm = new OneNodeSlurm(slurmFolder);
        slurm.start(3);
    }

    @AfterAll
    void stopSlurm() throws InterruptedException {
        slurm.stop();
    }

    @BeforeEach
    void writeStudy(@TempDir Path temporary) throws IOException {
        folder = Files.createDirectory(temporary.resolve("Ann's \"work\" `true`"));
        store = folder.resolve(STUDY.replace(".yaml", ".results"));
        Files.copy(Sweeps.HEAT, folder.resolve("my heat.trace"));
        Files.writeString(
                folder.resolve(STUDY),
                "traces: my heat.trace\nplatforms: [ethernet, torus]\nvary: {ranksPerNode: [1, 2]}");
    }

    @Test
    void equalsTheLocalSweepAfterATaskIsCancelledAndTheSweepIsRunAgain() throws Exception {
        Invocation submitted = onSlurm("--no-wait", "--sbatch=--hold", "--sbatch", "--job-name=my study");
        assertThat(submitted.status()).as(submitted.err()).isZero();
        assertThat(submitted.out()).isEmpty();
        assertThat(submitted.err()).contains("with 3 array tasks");
        assertThat(onSlurm("--no-wait").err())
                .contains("Still in the queue: 3 array tasks")
                .doesNotContain("Submitted");

        String job = slurm.run("squeue", "--noheader", "--name=my study", "--format=%F")
                .strip();
        slurm.run("scancel", job + "_1");
        slurm.run("scontrol", "release", job);
        slurm.awaitEmptyQueue();
        assertThat(entries(store)).hasSize(5);

        Invocation again = onSlurm();
        assertThat(again.status()).as(again.err()).isZero();
        assertThat(again.err()).contains("with 1 array task.");
        assertThat(again.out()).isEqualTo(locally().out());
        assertThat(store.resolve("slurm/" + job + "_0.log")).content().contains("3 runs");

        Invocation collected = onSlurm("--no-wait");
        assertThat(collected.out()).isEqualTo(again.out());
        assertThat(collected.err()).doesNotContain("Submitted");
    }

    @Test
    void aTaskThatDiesLeavesFailedRows() throws Exception {
        Invocation sweep = onSlurm("--array-size=1", "--sbatch=--export=ALL,JDK_JAVA_OPTIONS=-Xmx1k");
        assertThat(sweep.status()).isEqualTo(3);
        assertThat(sweep.err()).contains("ended early", "error: this run has not finished\n");
    }

    @Test
    void sbatchsRefusalIsPassedOn() throws Exception {
        Invocation sweep = onSlurm("--sbatch=--partition=absent");
        assertThat(sweep.status()).isEqualTo(2);
        assertThat(sweep.err()).contains("sbatch failed", "partition");
    }

    private Invocation locally() {
        return sweep(
                Stream.concat(Stream.of(folder.resolve(STUDY), "--store", folder.resolve("local")), Stream.of(FLAGS))
                        .toArray());
    }

    private Invocation onSlurm(String... flags) throws Exception {
        Path out = folder.resolve("out");
        Path err = folder.resolve("err");
        String[] arguments = Stream.of(new String[] {STUDY, "--slurm"}, FLAGS, flags)
                .flatMap(Stream::of)
                .toArray(String[]::new);
        Process process = slurm.connect(Sweeps.process(arguments))
                .directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start();
        try {
            assertThat(process.waitFor(3, TimeUnit.MINUTES)).isTrue();
        } finally {
            process.destroyForcibly();
        }
        return new Invocation(process.exitValue(), Files.readString(out), Files.readString(err));
    }
}
