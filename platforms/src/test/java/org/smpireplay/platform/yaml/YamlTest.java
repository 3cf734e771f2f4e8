package org.smpireplay.platform.yaml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.smpireplay.platform.PlatformException;
import org.smpireplay.platform.Samples;

class YamlTest {
    @Test
    void scalarsKeepTheirTextLineAndOffsets() {
        String text = "# title\r\na:\r\n  - 010\r\n  - b: 1.50 # note\r\n    c:\r\n";
        YamlNode list = Yaml.read(Samples.file("f.yaml", "\ufeff" + text)).get("a");
        YamlNode number = list.items().get(1).get("b");
        assertThat(list.items().get(0).text()).isEqualTo("010");
        assertThat(number.origin().line()).isEqualTo(4);
        assertThat(text.substring(number.place().start(), number.place().end())).isEqualTo("1.50");
        assertThat(list.items().get(1).has("c")).isFalse();
    }

    @Test
    void aliasesAndMergesAreExpanded() {
        YamlNode root = Yaml.parse("a: &base {x: 1, y: 2}\nb: {<<: *base, y: 3}\nc: &rate 5Gbps\nd: *rate", "f");
        assertThat(root.get("b").get("x").text() + root.get("b").get("y").text())
                .isEqualTo("13");
        assertThat(root.get("d").text()).isEqualTo("5Gbps");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a: 1/a: 2     | f:2: the key 'a' is already on line 1
            a: 1/---/b: 2 | f:3: a second document
            a: [1/b: 2    | f:2: not valid YAML
            a:/>b: 1      | f:2: not valid YAML
            a: *b         | f:1: '*b' is an alias for no earlier
            """)
    void aMistakeGivesItsLine(String lines, String message) {
        assertThatThrownBy(() -> Yaml.parse(lines.replace('/', '\n').replace('>', '\t'), "f"))
                .isInstanceOf(PlatformException.class)
                .hasMessageStartingWith(message);
    }

    @Test
    void whatWouldExhaustTheStackOrTheHeapIsRefused() {
        assertThatThrownBy(() -> Yaml.parse("[".repeat(5000), "f")).hasMessageContaining("nested more than");
        StringBuilder doubling = new StringBuilder("k0: &k0 [a, a]\n");
        StringBuilder deepening = new StringBuilder("k0: &k0 [a]\n");
        for (int i = 1; i < 200; i++) {
            doubling.append("k%1$d: &k%1$d [*k%2$d, *k%2$d]\n".formatted(i, i - 1));
            deepening.append("k%1$d: &k%1$d [*k%2$d]\n".formatted(i, i - 1));
        }
        assertThatThrownBy(() -> Yaml.parse(doubling.toString(), "f")).hasMessageContaining("aliases stand for");
        assertThatThrownBy(() -> Yaml.parse(deepening.toString(), "f")).hasMessageContaining("nested more than");
    }

    @Test
    void utf16AndNoBreakSpacesAreNamed() {
        assertThatThrownBy(() -> Yaml.parse("a:\u00a01\nb: 2", "f")).hasMessageContaining("no-break spaces");
        assertThatThrownBy(() -> Yaml.read(Samples.file("f.yaml", "a\0:\0"))).hasMessageContaining("UTF-16");
    }
}
