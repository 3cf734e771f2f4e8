package org.smpireplay.cli.process;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Finds programs as a shell does. */
public record Executables(List<Path> folders, Path workingFolder) {
    /** By this process's PATH. */
    public static Executables onPath() {
        String[] entries = System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1);
        return new Executables(
                Arrays.stream(entries).map(Path::of).toList(), Path.of("").toAbsolutePath());
    }

    /** The absolute path, with links left as they are, since MPI's tools act by the name that they are called by. */
    public Optional<Path> find(String name) {
        return (name.contains("/") ? List.of(workingFolder) : folders)
                .stream()
                        .map(folder -> workingFolder.resolve(folder).resolve(name))
                        .filter(Executables::isProgram)
                        .findFirst();
    }

    public static boolean isProgram(Path file) {
        return Files.isRegularFile(file) && Files.isExecutable(file);
    }
}
