package org.smpireplay.cli.study;

import java.util.Locale;
import org.smpireplay.engine.settings.Setting;

/**
 * Something that a study sets or varies.
 *
 * @param name as the user typed it, which is how reports show it
 * @param identity the same for all spellings of one key
 */
public record Key(String name, Target target, String identity) {
    /** What a key changes. */
    public enum Target {
        SETTING,
        PLATFORM_FIELD,
        PLACEMENT,
        RANKS_PER_NODE,
        HOSTFILE
    }

    /** A name that is nothing else is taken for a platform's field, which only the platform can confirm. */
    public static Key named(String typed) {
        String name = typed.strip();
        String lowerCase = name.toLowerCase(Locale.ROOT);
        return switch (lowerCase) {
            case "placement" -> new Key(name, Target.PLACEMENT, lowerCase);
            case "ranks-per-node", "rankspernode" -> new Key(name, Target.RANKS_PER_NODE, "ranks-per-node");
            case "hostfile" -> new Key(name, Target.HOSTFILE, lowerCase);
            default ->
                Setting.named(name)
                        .map(setting -> new Key(name, Target.SETTING, setting.key()))
                        .orElseGet(
                                () -> new Key(name, isSimGridKey(name) ? Target.SETTING : Target.PLATFORM_FIELD, name));
        };
    }

    private static boolean isSimGridKey(String name) {
        return name.contains("/") && !name.contains(".");
    }

    boolean placesRanks() {
        return target != Target.SETTING && target != Target.PLATFORM_FIELD;
    }
}
