package org.smpireplay.cli.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A short run of what {@code bench/fuzz} does at length. {@code -Dmutants=N} makes it longer. */
class MutantsTest {
    @ParameterizedTest
    @EnumSource
    void aDamagedFileGivesAResultOrARefusal(Reader reader) throws IOException {
        Mutants mutants = new Mutants(Seeds.of(reader), 1);
        for (int left = Integer.getInteger("mutants", 50); left > 0; left--) {
            byte[] input = mutants.next();
            assertThatCode(() -> reader.check(input))
                    .as("%s", new String(input, ISO_8859_1))
                    .doesNotThrowAnyException();
        }
    }
}
