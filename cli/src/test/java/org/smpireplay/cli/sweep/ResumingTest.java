package org.smpireplay.cli.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.smpireplay.cli.sweep.Sweeps.HEAT;
import static org.smpireplay.cli.sweep.Sweeps.entries;
import static org.smpireplay.cli.sweep.Sweeps.sweep;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.smpireplay.cli.Invocation;
import org.smpireplay.cli.Tools;

class ResumingTest {
    @TempDir
    Path folder;

    @Test
    @Timeout(300)
    void aKilledSweepResumesWithNothingLostOrRepeated() throws Exception {
        String trace = Tools.ROOT.resolve("sample-traces/lammps-melt.trace.gz").toString();
        String vary = "--vary=scale.cpu=1..2:30";
        Process process = Sweeps.process(trace, vary, "--threads=1", "--store=" + folder)
                .redirectOutput(Redirect.DISCARD)
                .redirectError(Redirect.DISCARD)
                .start();
        try {
            while (process.isAlive() && entries(folder).size() < 3) {
                Thread.sleep(2);
            }
        } finally {
            process.destroyForcibly().waitFor();
        }
        int saved = entries(folder).size();
        assertThat(saved).isBetween(3, 29);

        Invocation resumed = sweep(trace, vary, "--format=json", "--store=" + folder);
        assertThat(resumed.err()).contains("30 runs, " + saved + " of them reused");
        assertThat(resumed.out()).isEqualTo(sweep(trace, vary, "--format=json").out());
        assertThat(entries(folder)).hasSize(30);
    }

    @ParameterizedTest
    @ValueSource(strings = {"rank1.txt", "base.yaml", "pair.yaml", "hosts", "site.selector"})
    void aChangeToAnyInputFileIsRerun(String changed) throws IOException {
        Files.writeString(folder.resolve("rank0.txt"), "0 init\n0 send 1 0 8 2\n0 finalize\n");
        Files.writeString(folder.resolve("rank1.txt"), "1 init\n1 recv 0 0 8 2\n1 finalize\n");
        Files.writeString(folder.resolve("index"), "rank0.txt\nrank1.txt\n");
        Files.writeString(folder.resolve("base.yaml"), Sweeps.PAIR);
        Files.writeString(folder.resolve("pair.yaml"), "extends: base.yaml\n");
        Files.writeString(folder.resolve("hosts"), "node0\nnode1\n");
        Files.copy(
                Tools.ROOT.resolve("replay-engine/src/test/resources/v1/site.selector"),
                folder.resolve("site.selector"));
        Path study = Files.writeString(
                folder.resolve("study.yaml"),
                "traces: index\nplatforms: pair.yaml\nhostfile: hosts\nsettings: {collectives.selector: site.selector}");
        assertThat(sweep(study).err()).contains("1 run, 0 of them reused");
        assertThat(sweep(study).err()).contains("1 run, 1 of them reused");
        Files.writeString(folder.resolve(changed), "# a remark\n", StandardOpenOption.APPEND);
        assertThat(sweep(study).err()).contains("1 run, 0 of them reused");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--set=scale.cpu=2",
                "--placement=cyclic",
                "--ranks-per-node=1",
                "--platform=torus",
                "--type-size=8"
            })
    void aChangeToAnyFlagIsRerun(String flag) {
        assertThat(sweep(HEAT, "--store", folder).status()).isZero();
        assertThat(sweep(HEAT, "--store", folder, flag).err()).contains("1 run, 0 of them reused");
    }

    @Test
    void aTornEntryIsRerunAndWarningsSurviveInTheOthers() throws IOException {
        Object[] arguments = {HEAT, "--set=nodes.count=1", "--vary=nodes.cores=1,2,4", "--store", folder, "--format=csv"
        };
        Invocation first = sweep(arguments);
        Files.writeString(entries(folder).get(0), "");
        Invocation second = sweep(arguments);
        assertThat(second.out()).isEqualTo(first.out()).contains("runs 4 on 1", "runs 4 on 2");
        assertThat(second.err()).contains("3 runs, 2 of them reused", "[oversubscribed] (1 row with nodes.cores=2)");
    }

    @Test
    void aLargerSweepReusesTheRunsOfASmallerOne() {
        sweep(HEAT, "--store", folder, "--set=scale.cpu=2", "--set=compute.noise=0.1", "--repeats=2");
        assertThat(sweep(HEAT, "--store", folder, "--vary=scale.cpu=1,2", "--set=compute.noise=0.1", "--repeats=3")
                        .err())
                .contains("6 runs, 2 of them reused");
    }

    @Test
    void twoSweepsShareAStoreAtTheSameTime() throws IOException {
        Object[] arguments = {HEAT, "--vary=scale.cpu=1..2:40", "--store", folder, "--format=csv"};
        CompletableFuture<Invocation> other = CompletableFuture.supplyAsync(() -> sweep(arguments));
        Invocation own = sweep(arguments);
        assertThat(own.status()).isZero();
        assertThat(other.join().out()).isEqualTo(own.out());
        assertThat(entries(folder)).hasSize(40);
    }
}
