package org.smpireplay.cli.mpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A shell script stands in for mpicc. */
class MpiCompilerTest {
    private static final String WORKS = "echo >> \"$0.log\"; printf half > \"$2\"; sleep 0.05; printf whole > \"$2\"";

    @TempDir
    Path folder;

    @Test
    void aTargetIsBuiltOnceForEachSourceAndInstallation() throws Exception {
        MpiCompiler first = compiler("first", WORKS);
        Path built = first.build(target("calls.c"));
        assertThat(first.build(target("calls.c"))).isEqualTo(built);
        assertThat(Files.readAllLines(folder.resolve("first.log"))).hasSize(1);
        assertThat(first.build(target("scenarios.c"))).isNotEqualTo(built);
        assertThat(compiler("second", WORKS).build(target("calls.c"))).isNotEqualTo(built);
    }

    @Test
    void concurrentBuildsEachSeeAWholeFile() throws Exception {
        MpiCompiler compiler = compiler("mpicc", WORKS);
        Callable<String> build = () -> Files.readString(compiler.build(target("calls.c")));
        ExecutorService pool = Executors.newFixedThreadPool(4);
        for (Future<String> content : pool.invokeAll(Collections.nCopies(8, build))) {
            assertThat(content.get()).isEqualTo("whole");
        }
        pool.shutdown();
        assertThat(cachedFiles()).hasSize(1);
    }

    @Test
    void aFailedBuildShowsTheCompilersWordsAndCachesNothing() throws IOException {
        MpiCompiler compiler = compiler("mpicc", "printf half > \"$2\"; echo 'mpi.h: not found' >&2; exit 1");
        assertThatThrownBy(() -> compiler.build(target("calls.c"))).hasMessageContaining("mpi.h: not found");
        assertThat(cachedFiles()).isEmpty();
    }

    @Test
    void theCacheFollowsTheEnvironment() {
        assertThat(MpiCompiler.cacheFolder(Map.of("HOME", "/h"))).hasToString("/h/.cache/smpi-replay");
        assertThat(MpiCompiler.cacheFolder(Map.of("XDG_CACHE_HOME", "/x"))).hasToString("/x/smpi-replay");
        assertThat(MpiCompiler.cacheFolder(Map.of("XDG_CACHE_HOME", "/x", "SMPI_REPLAY_CACHE", "/c")))
                .hasToString("/c");
    }

    private List<Path> cachedFiles() throws IOException {
        try (Stream<Path> files = Files.walk(folder.resolve("cache"))) {
            return files.filter(Files::isRegularFile).toList();
        }
    }

    private MpiCompiler compiler(String name, String script) throws IOException {
        Path mpicc = Files.writeString(folder.resolve(name), "#!/bin/sh\n[ \"$1\" = -show ] && exit\n" + script);
        Files.setPosixFilePermissions(mpicc, PosixFilePermissions.fromString("rwx------"));
        return new MpiCompiler(mpicc, folder.resolve("cache"), List.of());
    }

    private static MpiCompiler.Target target(String source) {
        return new MpiCompiler.Target("program", "/org/smpireplay/cli/record/", List.of(source), List.of());
    }
}
