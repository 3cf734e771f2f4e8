package org.smpireplay.platform.placement;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.StringTokenizer;
import org.smpireplay.platform.Limits;
import org.smpireplay.platform.Origin;
import org.smpireplay.platform.PlatformException;
import org.smpireplay.platform.Spelling;
import org.smpireplay.platform.TextFile;

/** A list of hosts, one a line: {@code name}, {@code name:4} or {@code name slots=4}, with {@code #} comments. */
record Hostfile(String file, List<Entry> entries) {
    /** One line. {@code counted} tells whether it gives its number of slots. */
    record Entry(String host, int slots, boolean counted, int line) {}

    static Hostfile read(Path path) {
        String file = path.toString();
        List<Entry> entries = new ArrayList<>();
        Iterator<String> lines = TextFile.read(path, Limits.FILE_BYTES).lines().iterator();
        boolean anySlot = false;
        for (int number = 1; lines.hasNext(); number++) {
            String line = lines.next();
            int comment = line.indexOf('#');
            String text = (comment < 0 ? line : line.substring(0, comment))
                    .replace('\u00a0', ' ')
                    .strip();
            if (!text.isEmpty()) {
                Entry entry = entry(text, new Origin(file, number));
                entries.add(entry);
                anySlot |= entry.slots() > 0;
            }
        }
        if (!anySlot) {
            throw new PlatformException(new Origin(file, 0), "the hostfile names no hosts");
        }
        return new Hostfile(file, entries);
    }

    private static Entry entry(String text, Origin origin) {
        int equals = text.indexOf('=');
        if (equals >= 0) {
            return withOptions(text, origin);
        }
        int colon = text.lastIndexOf(':');
        return colon < 0
                ? new Entry(text, 1, false, origin.line())
                : new Entry(
                        text.substring(0, colon).strip(),
                        count(text.substring(colon + 1), origin),
                        true,
                        origin.line());
    }

    /** Open MPI's form. Its {@code max_slots} is the count only where there is no other. */
    private static Entry withOptions(String text, Origin origin) {
        StringTokenizer words = new StringTokenizer(text, " \t=");
        String host = words.hasMoreTokens() ? words.nextToken() : text;
        int slots = -1;
        do {
            String option = words.hasMoreTokens() ? words.nextToken() : "";
            String value = words.hasMoreTokens() ? words.nextToken() : "";
            switch (option.toLowerCase(Locale.ROOT)) {
                case "slots", "cpu", "count" -> slots = count(value, origin);
                case "max_slots", "max-slots" -> slots = slots < 0 ? count(value, origin) : slots;
                default ->
                    throw new PlatformException(
                            origin, "expected 'HOST', 'HOST:N' or 'HOST slots=N', not " + Spelling.quote(text));
            }
        } while (words.hasMoreTokens());
        return new Entry(host, slots, true, origin.line());
    }

    private static int count(String text, Origin origin) {
        int count;
        try {
            count = Integer.parseInt(text.strip());
        } catch (NumberFormatException notANumber) {
            count = -1;
        }
        if (count < 0) {
            throw new PlatformException(origin, Spelling.quote(text) + " is not a number of ranks");
        }
        return count;
    }

    List<String> hosts() {
        List<String> hosts = new ArrayList<>(entries.size());
        for (Entry entry : entries) {
            hosts.add(entry.host());
        }
        return hosts;
    }
}
