package org.smpireplay.cli.output;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class CsvTest {
    @Test
    void formulasBecomeTextAndNumbersStayNumbers() throws IOException {
        StringBuilder out = new StringBuilder();
        Csv.writeRow(out, Arrays.asList("=1+1", "+a", "-b", "@c", " =d", "a,\"b\"", "a=b", -1.5, null));
        assertThat(out).hasToString("'=1+1,'+a,'-b,'@c,' =d,\"a,\"\"b\"\"\",a=b,-1.5,\n");
    }
}
