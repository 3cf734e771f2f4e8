package org.smpireplay.trace.io;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LineScannerTest {
    private static List<String> scan(byte[] content) throws IOException {
        List<String> seen = new ArrayList<>();
        try (FileSystem files = Jimfs.newFileSystem(Configuration.unix());
                LineScanner lines = LineScanner.open(Files.write(files.getPath("f"), content))) {
            while (lines.nextLine()) {
                seen.add(lines.line() + ":" + lines.word(0) + "," + lines.word(lines.words() - 1));
            }
        }
        return seen;
    }

    private static byte[] gzip(byte[] content, int times) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            for (int i = 0; i < times; i++) {
                out.write(content);
            }
        }
        return bytes.toByteArray();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a b\n\nc d\n",
                "\uFEFFa b\r\n\r\nc d\r\n",
                "a b\r\rc d\r",
                " a\t b \n# note\nc d # more",
            })
    void untidyTextGivesTheSameWordsAndLines(String text) throws IOException {
        assertThat(scan(text.getBytes(UTF_8))).containsExactly("1:a,b", "3:c,d");
        assertThat(scan(gzip(text.getBytes(UTF_8), 1))).containsExactly("1:a,b", "3:c,d");
    }

    @Test
    void linesMayCrossAndOutgrowTheBlocks() throws IOException {
        String text = "a b\r\n".repeat(70_000) + "x ".repeat(100_000) + "y";

        assertThat(scan(text.getBytes(UTF_8))).hasSize(70_001).endsWith("70000:a,b", "70001:x,y");
    }

    @Test
    void whatIsNotUtf8TextIsNamed() throws IOException {
        byte[] zipped = gzip("a b\n".getBytes(UTF_8), 9);

        assertThatThrownBy(() -> scan("a b".getBytes(UTF_16))).hasMessageContaining("UTF-16");
        assertThatThrownBy(() -> scan("a b".getBytes(UTF_16LE))).hasMessageContaining("UTF-16");
        assertThatThrownBy(() -> scan("a\n\1".getBytes(UTF_8))).hasMessageStartingWith("f:2: the line holds");
        assertThatThrownBy(() -> scan(Arrays.copyOf(zipped, 15))).hasMessageContaining("gzip data is damaged");
    }

    @Test
    void aLineOverTheLimitIsRefused() throws IOException {
        byte[] zipped = gzip("x".repeat(1 << 20).getBytes(UTF_8), 33);

        assertThatThrownBy(() -> scan(zipped)).hasMessage("f:1: the line is longer than the limit of 32 MiB");
    }

    @Test
    void numbersAreThoseOfTheJdk() {
        Random random = new Random(1);
        for (int i = 0; i < 2000; i++) {
            double value = random.nextGaussian() * Math.pow(10, random.nextInt(60) - 30);
            String text = String.format(Locale.ROOT, "%." + random.nextInt(19) + (i % 2 == 0 ? "e" : "f"), value);

            assertThat(Numbers.real(text.getBytes(UTF_8), 0, text.length())).isEqualTo(Double.parseDouble(text));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "-", ".", "1e", "1.5", "1,5", "0x10", "1d", "NaN", "1e999", "9223372036854775808"})
    void otherTextIsNoWholeNumber(String text) {
        assertThat(Numbers.whole(text.getBytes(UTF_8), 0, text.length())).isEqualTo(Numbers.NOT_WHOLE);
    }

    @Test
    void keywordsIgnoreLetterCase() {
        Keywords<Integer> keywords = new Keywords<>(Map.of("win_fence", 1, "wait", 2));

        assertThat(keywords.find("Win_FENCE".getBytes(UTF_8), 0, 9)).isEqualTo(1);
        assertThat(keywords.find("waits".getBytes(UTF_8), 0, 5)).isNull();
    }
}
