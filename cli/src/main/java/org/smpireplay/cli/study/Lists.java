package org.smpireplay.cli.study;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.smpireplay.platform.Spelling;
import org.smpireplay.platform.description.HostNames;

/** Lists that are typed on one line. A mistake is an IllegalArgumentException with the cause. */
final class Lists {
    static final int MOST_HOSTS = 1 << 20;
    private static final int LONGEST_RANGE = 250;
    private static final Pattern RANGE = Pattern.compile(
            "([0-9.][^/:]*?(?:/s)?)\\.\\.([0-9.][^:]*)(?::([0-9]{1,9})(?::(log|linear))?)?", Pattern.CASE_INSENSITIVE);
    private static final Pattern NUMBERED_HOSTS =
            Pattern.compile("([^\\[\\]]*)\\[(0[0-9]++)?([^\\[\\]]*)]([^\\[\\]]*)");

    private Lists() {}

    /** Such as {@code rdb,lr}, {@code [4,4],[2,8]} or {@code 1us..8us:4:log}. */
    static List<String> values(String text) {
        List<String> values = new ArrayList<>();
        for (String item : split(text)) {
            Matcher range = RANGE.matcher(item);
            if (item.length() > LONGEST_RANGE || !range.matches()) {
                values.add(item);
            } else if (range.group(3) == null) {
                throw new IllegalArgumentException("say how many points the range has, as in " + item + ":5");
            } else {
                int points = Integer.parseInt(range.group(3));
                values.addAll(
                        Range.values(range.group(1), range.group(2), points, "log".equalsIgnoreCase(range.group(4))));
            }
            if (values.size() > Study.MOST_RUNS) {
                throw new IllegalArgumentException("more than the limit of " + Study.MOST_RUNS + " values");
            }
        }
        return values;
    }

    /** Such as {@code node[0-3,8],login}, as Slurm writes them. */
    static List<String> hosts(String text) {
        List<String> hosts = new ArrayList<>();
        for (String item : split(text)) {
            HostNames names = hostNames(item);
            if (names.count() > MOST_HOSTS - hosts.size()) {
                throw new IllegalArgumentException("more than the limit of " + MOST_HOSTS + " hosts");
            }
            for (int index = 0; index < names.count(); index++) {
                hosts.add(names.name(index));
            }
        }
        return hosts;
    }

    private static HostNames hostNames(String item) {
        Matcher numbered = NUMBERED_HOSTS.matcher(item);
        if (numbered.matches()) {
            String padded = numbered.group(2) == null ? "" : numbered.group(2);
            return HostNames.numbered(
                    numbered.group(1), numbered.group(4), padded + numbered.group(3), padded.length());
        }
        if (item.isEmpty() || item.contains("[") || item.contains("]")) {
            throw new IllegalArgumentException(
                    Spelling.quote(item) + " is neither a host nor a list such as node[0-3]");
        }
        return HostNames.single(item);
    }

    /** At the commas that are outside brackets. */
    private static List<String> split(String text) {
        List<String> items = new ArrayList<>();
        int depth = 0;
        int start = 0;
        for (int i = 0; i < text.length(); i++) {
            char letter = text.charAt(i);
            if (letter == '[' || letter == '{') {
                depth++;
            } else if (letter == ']' || letter == '}') {
                depth--;
            } else if (letter == ',' && depth == 0) {
                items.add(text.substring(start, i).strip());
                start = i + 1;
            }
        }
        items.add(text.substring(start).strip());
        return items;
    }
}
