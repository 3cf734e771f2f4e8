package org.smpireplay.engine.settings;

import java.util.List;
import java.util.Set;

/** SimGrid's settings that the catalogue lacks. Keys are {@linkplain Setting#normalised normalised}. */
final class OtherSimGridKeys {
    private static final List<String> HARMLESS_PREFIXES = List.of(
            "contexts/",
            "debug/",
            "disk/",
            "exception/",
            "model-check",
            "msg/",
            "ns3/",
            "plugin/",
            "precision/",
            "storage/",
            "surf/",
            "tracing",
            "triva/",
            "vm/",
            "viva/");

    private static final Set<String> HARMLESS = Set.of(
            "bmf/max-iterations",
            "bmf/precision",
            "clean-atexit",
            "cmonkey/host",
            "cmonkey/link",
            "cmonkey/pid",
            "cmonkey/tell",
            "cmonkey/time",
            "cpu/maxmin-selective-update",
            "cpu/model",
            "cpu/optim",
            "help-nostop",
            "maxmin/precision",
            "network/coordinates",
            "network/maxmin-selective-update",
            "network/optim",
            "path",
            "plugin",
            "verbose-exit",
            "smpi/auto-shared-malloc-thresh",
            "smpi/cpu-threshold",
            "smpi/display-allocs",
            "smpi/display-timing",
            "smpi/errors-are-fatal",
            "smpi/grow-injected-times",
            "smpi/hostfile",
            "smpi/ib-penalty-factors",
            "smpi/init",
            "smpi/iprobe-cpu-usage",
            "smpi/keep-temps",
            "smpi/list-leaks",
            "smpi/map",
            "smpi/np",
            "smpi/papi-events",
            "smpi/pedantic",
            "smpi/privatization",
            "smpi/privatize-global-variables",
            "smpi/privatize-libs",
            "smpi/replay",
            "smpi/shared-malloc",
            "smpi/shared-malloc-blocksize",
            "smpi/shared-malloc-hugepage",
            "smpi/tmpdir",
            "smpi/trace-call-location",
            "smpi/trace-call-use-absolute-path",
            "smpi/use-shared-malloc",
            "smpi/wtime");

    /** These would change SimGrid's answer, unless they have one of the neutral values. */
    private static final Set<String> UNMODELLED = Set.of(
            "cpu/solver",
            "host/model",
            "host/solver",
            "maxmin/concurrency-limit",
            "network/sender-gap",
            "network/solver",
            "smpi/barrier-collectives",
            "smpi/barrier-finalization",
            "smpi/buffering",
            "smpi/comp-adjustment-file",
            "smpi/finalization-barrier",
            "workstation/model");

    private static final Set<String> NEUTRAL_VALUES =
            Set.of("", "0", "0.0", "-1", "no", "false", "off", "default", "compound", "maxmin", "infty");

    private OtherSimGridKeys() {}

    static boolean hasNoEffect(String key, String value) {
        for (String prefix : HARMLESS_PREFIXES) {
            if (key.startsWith(prefix)) {
                return true;
            }
        }
        return HARMLESS.contains(key) || (isUnmodelled(key) && NEUTRAL_VALUES.contains(Setting.normalised(value)));
    }

    static boolean isUnmodelled(String key) {
        return UNMODELLED.contains(key);
    }
}
