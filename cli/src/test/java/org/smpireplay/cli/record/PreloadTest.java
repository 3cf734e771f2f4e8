package org.smpireplay.cli.record;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.smpireplay.cli.mpi.LaunchCommand;
import org.smpireplay.cli.process.Executables;

class PreloadTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            orterun a : b                        | orterun -x LD_PRELOAD=/r.so -x T=t a : -x LD_PRELOAD=/r.so -x T=t b
            orterun -x LD_PRELOAD=u.so a         | orterun -x LD_PRELOAD=u.so:/r.so -x T=t -x LD_PRELOAD=u.so:/r.so a
            env LD_PRELOAD=u.so orterun a        | env LD_PRELOAD=u.so:/r.so orterun -x LD_PRELOAD=u.so:/r.so -x T=t a
            orterun --mca mca_base_env_list A a  | orterun --mca mca_base_env_list A;LD_PRELOAD=/r.so;T=t a
            mpiexec.hydra a : b                  | mpiexec.hydra -genv LD_PRELOAD /r.so -genv T t a : b
            mpiexec.hydra -env LD_PRELOAD u.so a | mpiexec.hydra -genv LD_PRELOAD /r.so -genv T t -env LD_PRELOAD u.so:/r.so a
            srun --export=ALL,LD_PRELOAD=u.so a  | srun --export=ALL,LD_PRELOAD=u.so:/r.so,T=t a
            srun --export=A,B a                  | srun --export=A,B,LD_PRELOAD=/r.so,T=t a
            """)
    void aLauncherIsToldInItsOwnWay(String given, String started) throws IOException {
        assertThat(String.join(" ", launch(given, Map.of()).command())).isEqualTo(started);
    }

    @Test
    void anyOtherCommandGetsTheEnvironmentWithTheUsersLibraryFirst() throws IOException {
        ProcessBuilder launch = launch("srun a", Map.of("LD_PRELOAD", "u.so"));
        assertThat(launch.command()).containsExactly("srun", "a");
        assertThat(launch.environment())
                .containsEntry("LD_PRELOAD", "u.so:/r.so")
                .containsEntry("T", "t");
    }

    @Test
    void aPathThatTheLoaderWouldSplitIsRefused() {
        assertThatThrownBy(() -> new Preload(Path.of("/my home/r.so"), Map.of(), Map.of()))
                .hasMessageContaining("SMPI_REPLAY_CACHE");
    }

    private static ProcessBuilder launch(String line, Map<String, String> inherited) throws IOException {
        Path bin = Jimfs.newFileSystem(Configuration.unix()).getPath("/");
        for (String program : List.of("orterun", "mpiexec.hydra", "srun", "env")) {
            Files.createFile(bin.resolve(program));
        }
        LaunchCommand command = LaunchCommand.of(List.of(line.split(" ")), new Executables(List.of(bin), bin));
        return new Preload(Path.of("/r.so"), Map.of("T", "t"), inherited).applyTo(command);
    }
}
