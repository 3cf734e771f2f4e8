package org.smpireplay.platform.io;

import java.nio.file.Path;
import java.util.List;
import org.smpireplay.platform.Blueprint;
import org.smpireplay.platform.Limits;
import org.smpireplay.platform.TextFile;
import org.smpireplay.platform.simgrid.SimGridFile;

/** Opens platforms. Every failure is a {@link org.smpireplay.platform.PlatformException}. */
public final class Platforms {
    private Platforms() {}

    public static Blueprint read(Path file) {
        String name = file.toString();
        return new SimGridBlueprint(
                name, List.of(file), SimGridFile.parse(TextFile.read(file, Limits.FILE_BYTES), name));
    }

    /** A file, relative to the folder, or else a preset. */
    public static Blueprint named(String fileOrPreset, Path baseFolder) {
        return read(baseFolder.resolve(fileOrPreset));
    }

    /** The platform for a run that names none. */
    public static Blueprint builtIn() {
        String xml =
                "<platform version='4.1'><cluster id='cluster' prefix='node' suffix='' radical='0-4095' speed='10Gf'"
                        + " bw='100Gbps' lat='500ns' loopback_bw='10GBps' loopback_lat='200ns'/></platform>";
        return new SimGridBlueprint("built-in", List.of(), SimGridFile.parse(xml, "built-in"));
    }
}
