package org.smpireplay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Follows a Markdown page as a reader would, in a folder that holds a copy of {@code sample-traces}. What it does with a
 * fenced block depends on the words after the opening fence:
 *
 * <ul>
 *   <li>{@code title="NAME"}: saves the block under that name.
 *   <li>{@code console}: runs each {@code $ smpi-replay ...} or {@code $ cat FILE}. The lines shown below it must be its
 *       whole output, standard error first, where a line of {@code ...} stands for any lines.
 *   <li>{@code sh}, or no word: runs the lines that start with {@code smpi-replay} or {@code ./smpi-replay}.
 *   <li>{@code skip}, or anything else: nothing.
 * </ul>
 *
 * A command must end with status 0, unless its comment says {@code exit status N}. A JVM cannot change its working
 * folder, so the words that name files are made absolute, and the folder is taken out of the output again.
 */
public final class Walkthrough {
    private static final Pattern BLOCK = Pattern.compile("(?ms)^```([^\\n]*)\\n(.*?)^```$");
    private static final Pattern TITLE = Pattern.compile("title=\"([^\"]+)\"");
    private static final Pattern WORD = Pattern.compile("#.*|(?:'[^']*'|\"[^\"]*\"|[^\\s'\"])+");
    private static final Pattern STATUS = Pattern.compile("#.*exit status (\\d+)");
    private static final Pattern PROGRAM = Pattern.compile("(\\./)?smpi-replay\\s");
    private static final Pattern FILE_NAME =
            Pattern.compile("[^-=][^=]*(/|\\.(yaml|json|xml|html|csv|md|txt|trace|gz|paje))");
    private static final Set<String> FOLDER_OPTIONS = Set.of("-o", "--output", "--store");

    private final Path folder;
    private final List<Invocation> invocations = new ArrayList<>();

    private Walkthrough(Path folder) {
        this.folder = folder;
    }

    /** Follows a page, named from the project's root, in an empty folder. Returns what each smpi-replay command did. */
    public static List<Invocation> follow(String page, Path folder) throws IOException {
        Walkthrough reader = new Walkthrough(folder.toAbsolutePath());
        reader.copySamples();
        Matcher block = BLOCK.matcher(Files.readString(Tools.ROOT.resolve(page)));
        while (block.find()) {
            reader.followBlock(block.group(1).strip(), block.group(2));
        }
        assertThat(reader.invocations).as("the commands of " + page).isNotEmpty();
        return reader.invocations;
    }

    private void copySamples() throws IOException {
        try (Stream<Path> samples = Files.walk(Tools.ROOT.resolve("sample-traces"))) {
            for (Path sample : samples.toList()) {
                Files.copy(sample, folder.resolve(Tools.ROOT.relativize(sample)));
            }
        }
    }

    private void followBlock(String info, String body) throws IOException {
        Matcher title = TITLE.matcher(info);
        String joined = body.replace("\\\n", " ");
        if (title.find()) {
            Path file = folder.resolve(title.group(1));
            Files.createDirectories(file.getParent());
            Files.writeString(file, body);
        } else if (info.equals("console")) {
            for (String step : joined.substring("$ ".length()).split("(?m)^\\$ ", -1)) {
                List<String> lines = step.lines().toList();
                expect(lines.get(0), lines.subList(1, lines.size()));
            }
        } else if (info.isEmpty() || info.equals("sh")) {
            for (String line : joined.lines().toList()) {
                if (PROGRAM.matcher(line).lookingAt()) {
                    run(line);
                }
            }
        }
    }

    private void expect(String command, List<String> shown) throws IOException {
        StringBuilder pattern = new StringBuilder();
        for (String line : String.join("\n", shown).stripTrailing().lines().toList()) {
            pattern.append(line.strip().equals("...") ? "(?s:.*\\n)?" : Pattern.quote(line + "\n"));
        }
        assertThat(run(command)).as(command).matches(pattern.toString());
    }

    private String run(String command) throws IOException {
        List<String> words = words(command);
        if (words.get(0).equals("cat")) {
            return Files.readString(Path.of(words.get(1)));
        }
        assertThat(PROGRAM.matcher(command).lookingAt())
                .as("can run " + command)
                .isTrue();
        int redirection = words.indexOf(">");
        Invocation invocation = Invocation.of(
                words.subList(1, redirection < 0 ? words.size() : redirection).toArray());
        invocations.add(invocation);
        Matcher status = STATUS.matcher(command);
        assertThat(invocation.status())
                .as("the status of %s%n%s%s", command, invocation.err(), invocation.out())
                .isEqualTo(status.find() ? Integer.parseInt(status.group(1)) : 0);
        if (redirection >= 0) {
            Files.writeString(folder.resolve(words.get(redirection + 1)), invocation.out());
        }
        return (invocation.err() + (redirection < 0 ? invocation.out() : "")).replace(folder + "/", "");
    }

    private List<String> words(String command) {
        List<String> words = new ArrayList<>();
        Matcher match = WORD.matcher(command);
        while (match.find() && !match.group().startsWith("#")) {
            String word = match.group().replaceAll("'([^']*)'|\"([^\"]*)\"", "$1$2");
            boolean isFile = !words.isEmpty()
                    && (FILE_NAME.matcher(word).matches()
                            || FOLDER_OPTIONS.contains(words.get(words.size() - 1))
                            || Files.exists(folder.resolve(word)));
            words.add(isFile ? folder.resolve(word).toString() : word);
        }
        return words;
    }
}
