package org.smpireplay.cli.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ExtremeInputsTest {
    static Stream<Arguments> cases() throws IOException {
        return Files.readAllLines(Path.of("src/test/resources/fuzz/extremes.txt")).stream()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .map(line -> Arguments.of(
                        Arrays.stream(line.split("\\|", 3)).map(String::strip).toArray()));
    }

    @ParameterizedTest(name = "{0}: {1}")
    @MethodSource("cases")
    void isReadOrRefusedWithItsCause(Reader reader, String cause, String lines) {
        String message = reader.check(lines.replace("\\n", "\n").getBytes(UTF_8));
        assertThat(message.isEmpty() ? "a result" : message).contains(cause);
    }
}
