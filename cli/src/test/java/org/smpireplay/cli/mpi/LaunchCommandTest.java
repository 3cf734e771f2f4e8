package org.smpireplay.cli.mpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.smpireplay.cli.process.Executables;

class LaunchCommandTest {
    private final FileSystem disk = Jimfs.newFileSystem(Configuration.unix());

    @BeforeEach
    void installSeveralMpis() throws IOException {
        create("/usr/bin", "orterun mpiexec.hydra mpicc.openmpi mpicc.mpich ompi_info srun timeout");
        link("/usr/bin/mpirun.openmpi", "orterun");
        link("/usr/bin/mpirun.mpich", "mpiexec.hydra");
        link("/usr/bin/mpirun", "mpirun.openmpi");
        link("/usr/bin/mpicc", "mpicc.mpich");
        create("/opt/ompi5/bin", "mpirun mpicc ompi_info");
        create("/opt/mpich/bin", "mpiexec.hydra mpicc");
        link("/opt/mpich/bin/mpiexec", "mpiexec.hydra");
        create("/home", "job.sh");
        link("/home/mpiexec", "/opt/mpich/bin/mpiexec");
    }

    @ParameterizedTest
    @CsvSource({
        "mpirun -np 2 app, OPEN_MPI, /usr/bin/mpicc.openmpi",
        "mpirun.mpich -np 2 app, HYDRA, /usr/bin/mpicc.mpich",
        "mpiexec.hydra app, HYDRA, /usr/bin/mpicc.mpich",
        "timeout 60 mpirun.openmpi app, OPEN_MPI, /usr/bin/mpicc.openmpi",
        "/opt/ompi5/bin/mpirun app, OPEN_MPI, /opt/ompi5/bin/mpicc",
        "./mpiexec app, HYDRA, /opt/mpich/bin/mpicc",
        "srun -n 4 app, OTHER, /usr/bin/mpicc",
        "./job.sh, OTHER, /usr/bin/mpicc"
    })
    void theCompilerBelongsToTheLauncher(String line, LaunchCommand.Kind kind, String compiler) throws IOException {
        LaunchCommand command = parse(line);
        assertThat(command.kind()).isEqualTo(kind);
        assertThat(command.compiler()).contains(disk.getPath(compiler));
    }

    @Test
    void aMissingCommandIsNamed() {
        assertThatThrownBy(() -> parse("mpirnu app")).hasMessageContaining("mpirnu: command not found");
    }

    private LaunchCommand parse(String line) throws IOException {
        return LaunchCommand.of(
                List.of(line.split(" ")), new Executables(List.of(disk.getPath("/usr/bin")), disk.getPath("/home")));
    }

    private void create(String folder, String names) throws IOException {
        Path made = Files.createDirectories(disk.getPath(folder));
        for (String name : List.of(names.split(" "))) {
            Files.createFile(made.resolve(name));
        }
    }

    private void link(String name, String target) throws IOException {
        Files.createSymbolicLink(disk.getPath(name), disk.getPath(target));
    }
}
