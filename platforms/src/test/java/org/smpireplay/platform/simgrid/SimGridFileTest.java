package org.smpireplay.platform.simgrid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.smpireplay.platform.Machine;
import org.smpireplay.platform.Notice;
import org.smpireplay.platform.PlatformException;
import org.smpireplay.platform.PlatformSpec;
import org.smpireplay.platform.Property;
import org.smpireplay.platform.Samples;
import org.smpireplay.platform.io.Platforms;
import org.smpireplay.platform.placement.PlacementRule;

class SimGridFileTest {
    private static final String HOST = "<zone id='z' routing='Full'><host id='h' speed='1f'/></zone>";

    private static PlatformSpec read(String text) {
        return Platforms.read(Samples.file("p.xml", text));
    }

    @Test
    void readsVersion3AsAnEditorOnWindowsSavesIt() {
        Machine machine =
                read("\ufeff\r\n<?xml version='1.0'?>\r\n<!-- <!DOCTYPE x [ -->\r\n<!DOCTYPE platform SYSTEM 'simgrid.dtd'>\r\n"
                                + "<platform version='3'><AS id='z' routing='full'><host id='h' power='1E9' availability='0.5'/>"
                                + "<link id='l' bandwidth='2KBps'/></AS></platform>")
                        .build(1, 1);
        assertThat(machine.speedFlops(0)).isEqualTo(5e8);
        assertThat(machine.bandwidthBytesPerSecond(machine.linkCount() - 1)).isEqualTo(2000);
    }

    @Test
    void aRadicalExpandsInTheOrderWritten() {
        Machine machine = Samples.xml(
                        "<cluster id='c' prefix='n' suffix='.x' radical='08-10,5-4,2' speed='1f' bw='1' lat='0'/>")
                .build(1, 1);
        assertThat(IntStream.range(0, machine.hostCount()).mapToObj(machine::hostName))
                .containsExactly("n8.x", "n9.x", "n10.x", "n2.x");
        assertThat(machine.findHost("n2.x")).isEqualTo(3);
        assertThat(machine.findHost("nc_router.x")).isEqualTo(-1);
    }

    @Test
    void theFirstOptionInTheFileWins() {
        PlatformSpec platform = Samples.xml("<config><prop id='a' value='1'/><prop id='a' value='2'/></config>"
                + "<config><prop id='alias' value='3'/><prop id='a' value='4'/></config>" + HOST);
        assertThat(platform.settings()).extracting(Property::value).containsExactly("3", "1");
    }

    @Test
    void theCommandLineWinsOverTheFilesDefaultLoopback() {
        PlatformSpec platform = Samples.xml("<config><prop id='network/loopback-lat' value='2'/></config>" + HOST);
        assertThat(platform.settings()).isEmpty();
        assertThat(Samples.latencySeconds(platform.build(1, 1), 0, 0)).isEqualTo(2);
        assertThat(Samples.latencySeconds(
                        platform.withLoopback(OptionalDouble.empty(), OptionalDouble.of(3))
                                .build(1, 1),
                        0,
                        0))
                .isEqualTo(3);
    }

    @Test
    void whatSimgridCannotRunGetsItsPlainMeaningAndAWarning() {
        PlatformSpec backbone = Samples.cluster(2, "bb_lat='5us'");
        assertThat(Samples.links(backbone, "n0", "n1")).isEqualTo("link_0_UP backbone link_1_DOWN");
        PlatformSpec loopback = Samples.cluster(2, "loopback_lat='5us'");
        PlatformSpec dragonfly = Samples.cluster(3, "topology='DRAGONFLY' topo_parameters='3,1;1,1;1,1;1'");
        assertThat(Samples.links(dragonfly, "n2", "n1")).isEqualTo("link_2_UP global_1-2_DOWN link_1_DOWN");
        assertThat(List.of(backbone, loopback, dragonfly))
                .allSatisfy(platform ->
                        assertThat(platform.notices()).extracting(Notice::kind).containsExactly("platform-assumption"));
    }

    @Test
    void aTorusWithoutLoopbackWarnsOnlyWhenRanksShareAHost() {
        PlatformSpec torus = Samples.cluster(2, "topology='TORUS' topo_parameters='2,1,1'");
        assertThat(Samples.links(torus, "n0", "n0")).isEqualTo("loopback");
        assertThat(PlacementRule.DEFAULT.deploy(torus, 2).notices()).isEmpty();
        assertThat(PlacementRule.DEFAULT.deploy(torus, 3).notices()).hasSize(1);
    }

    @Test
    void disksAndActorsAreNamedOnceEach() {
        String host = "speed='1f'><disk id='d'><prop id='a' value='b'/></disk></host>";
        PlatformSpec platform = Samples.xml("<zone id='z' routing='Full'><host id='a' " + host + "<host id='b' " + host
                + "</zone><actor host='a' function='f'><argument value='1'/></actor>");
        assertThat(platform.notices()).extracting(Notice::kind).containsExactly("not-modelled", "not-modelled");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            <host id='b' sped='1f'/>                           | did you mean 'speed'?
            <hots id='b'/>                                     | did you mean 'host'?
            <host id='b' speed='1Gflops'/>                     | '1Gflops' is not a speed
            <host id='b' speed='0'/>                           | speed must be above 0
            <host id='b' speed='1f' pstate='1'/>               | from 0 to 0
            <host id='b' speed='1f' speed_file='x'/>           | vary in time
            <host id='a' speed='1f'/>                          | 'a' is used twice
            <host id='&x;' speed='1f'/>                        | not well-formed
            <link id='m' bandwidth='1KBps'/>                   | is not a bandwidth
            <link id='m' bandwidth='1Bps' sharing_policy='WIFI'/> | Wi-Fi
            <link id='l_UP' bandwidth='1Bps'/>                 | declared twice
            <include file='x.xml'/>                            | not supported
            <backbone id='m' bandwidth='1Bps' latency='0'/>    | needs a zone with routing
            <route src='a' dst='x'><link_ctn id='l'/></route>  | no host or router 'x'
            <route src='a' dst='a'><link_ctn id='l'/></route>  | needs a direction
            <route src='a' dst='a'/>                           | at least one link
            <cluster id='c' prefix='n' suffix='' radical='1-2-3' speed='1f' bw='1' lat='0'/>        | not a list of numbers
            <cluster id='c' prefix='n' suffix='' radical='1-5,5' speed='1f' bw='1' lat='0'/>        | 'n5' is used twice
            <cluster id='c' prefix='n' suffix='' radical='0-2000000000' speed='1f' bw='1' lat='0'/> | the limit
            """)
    void aMistakeGivesItsLineAndCause(String element, String cause) {
        assertThatThrownBy(() -> Samples.xml("<zone id='z' routing='Full'><host id='a' speed='1f'/>\n"
                        + "<link id='l' bandwidth='1Bps' sharing_policy='SPLITDUPLEX'/>\n" + element + "</zone>"))
                .isInstanceOf(PlatformException.class)
                .hasMessageContainingAll("p.xml:3: ", cause);
    }

    @Test
    void anElementOverSeveralLinesIsPlacedAtItsFirst() {
        assertThatThrownBy(() -> read("\n<platform\nversion='5'\n/>")).hasMessageContaining("p.xml:2: ");
        assertThatThrownBy(() -> Samples.xml("<zone id='z' routing='Full'>\n<!-- a\nb --><host\nid='b' sped='1f'\n/>"))
                .hasMessageContaining("p.xml:3: ");
    }

    @Test
    void aFileThatIsCutShortGetsOneLineWithItsPlace() {
        assertThatThrownBy(() -> read("<platform version='4.1'>\n<zone id='z' rou"))
                .hasMessageMatching(".*p.xml:2: not well-formed XML: [^\n]+");
    }

    @Test
    void anAttributeMayHaveAMillionCharacters() {
        PlatformSpec platform =
                Samples.xml("<config><prop id='a' value='" + "1".repeat(1 << 20) + "'/></config>" + HOST);
        assertThat(platform.settings().get(0).value()).hasSize(1 << 20);
    }

    @Test
    void namesClashAcrossDifferentPatterns() {
        String rest = " suffix='' speed='1f' bw='1' lat='0'/>";
        assertThatThrownBy(() -> Samples.xml("<zone id='z' routing='Full'><cluster id='a' prefix='n' radical='0-10'"
                        + rest + "<cluster id='b' prefix='n1' radical='0-3'" + rest + "</zone>"))
                .hasMessageContaining("'n10' is used twice");
    }

    @Test
    void entitiesNewerVersionsAndEndlessNestingAreRefused() {
        assertThatThrownBy(() -> read("<!DOCTYPE platform [<!ENTITY a 'b'>]><platform version='4'/>"))
                .hasMessageContaining("entities");
        assertThatThrownBy(() -> read("<platform version='5'/>")).hasMessageContaining("newer");
        assertThatThrownBy(() -> Samples.xml("<zone id='z' routing='Full'>".repeat(10_000)))
                .hasMessageContaining("nested more than 32");
        assertThatThrownBy(() -> Samples.cluster(3, "topology='TORUS' topo_parameters='2,2'"))
                .hasMessageContaining("gives only 3");
    }
}
