package org.smpireplay.platform.yaml;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.smpireplay.platform.Origin;
import org.smpireplay.platform.PlatformException;
import org.smpireplay.platform.Spelling;
import org.smpireplay.platform.TextFile;
import org.smpireplay.platform.yaml.YamlNode.Place;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;

/** Reads one YAML or JSON document through Jackson's streaming parser, which starts far faster than data binding. */
public final class Yaml {
    public static final int MOST_BYTES = 128 << 20;

    private static final int MOST_DEPTH = 100;
    /** The YAML scanner takes quadratic time in a line's length. */
    private static final int LONGEST_LINE = 1 << 20;
    /** How many values aliases may stand for in all. */
    private static final int MOST_ALIASED = 1_000_000;

    private record Anchored(YamlNode node, long size, int height) {}

    private final JsonParser parser;
    private final String file;
    private final Map<String, Anchored> anchors = new HashMap<>();
    private long written;
    private long aliased;
    private int deepest;

    private Yaml(JsonParser parser, String file) {
        this.parser = parser;
        this.file = file;
    }

    public static YamlNode read(Path file) {
        return parse(TextFile.read(file, MOST_BYTES), file.toString());
    }

    /** The text is JSON if the file's name ends in {@code .json}. A text without a document gives an empty node. */
    public static YamlNode parse(String text, String file) {
        boolean json = file.toLowerCase(Locale.ROOT).endsWith(".json");
        try (JsonParser parser = json ? new JsonFactory().createParser(text) : yamlParser(text, file)) {
            return new Yaml(parser, file).document();
        } catch (IOException | YAMLException | IllegalArgumentException malformed) {
            String hint = text.indexOf('\u00a0') < 0 ? "" : " (the file has no-break spaces; make them ordinary ones)";
            throw malformed(malformed, file, json ? "JSON" : "YAML", hint);
        }
    }

    private static JsonParser yamlParser(String text, String file) throws IOException {
        for (int start = 0, line = 1; start < text.length(); line++) {
            int end = text.indexOf('\n', start) < 0 ? text.length() : text.indexOf('\n', start);
            if (end - start > LONGEST_LINE) {
                throw new PlatformException(new Origin(file, line), "the line is longer than the limit of 1 MiB");
            }
            start = end + 1;
        }
        LoaderOptions options = new LoaderOptions();
        options.setCodePointLimit(MOST_BYTES);
        return new AnchoringFactory(
                        YAMLFactory.builder().loaderOptions(options).enable(YAMLParser.Feature.EMPTY_STRING_AS_NULL))
                .createParser(text);
    }

    private YamlNode document() throws IOException {
        if (parser.nextToken() == null) {
            return YamlNode.scalar(Place.of("", new Origin(file, 0)), null);
        }
        YamlNode root = node("", here(), 0);
        JsonToken next = parser.nextToken();
        if (next != null && (next != JsonToken.VALUE_NULL || parser.nextToken() != null)) {
            throw new PlatformException(here(), "a second document starts here; a file holds one");
        }
        return root;
    }

    private YamlNode node(String key, Origin origin, int depth) throws IOException {
        reach(depth, origin);
        int start = (int) parser.currentTokenLocation().getCharOffset();
        if (parser instanceof YAMLParser yaml && yaml.isCurrentAlias()) {
            return alias(place(key, origin, start), depth);
        }
        Object anchor = parser.getObjectId();
        long before = written++ + aliased;
        int deepestOutside = deepest;
        deepest = depth;
        YamlNode node;
        if (parser.currentToken() == JsonToken.START_OBJECT) {
            Map<String, YamlNode> entries = entries(depth);
            node = YamlNode.map(place(key, origin, start), entries);
        } else if (parser.currentToken() == JsonToken.START_ARRAY) {
            List<YamlNode> items = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                items.add(node(key, here(), depth + 1));
            }
            node = YamlNode.list(place(key, origin, start), items);
        } else {
            String text = parser.currentToken() == JsonToken.VALUE_NULL ? null : parser.getText();
            node = YamlNode.scalar(place(key, origin, start), text);
        }
        if (anchor != null) {
            anchors.put(anchor.toString(), new Anchored(node, written + aliased - before, deepest - depth));
        }
        deepest = Math.max(deepest, deepestOutside);
        return node;
    }

    private void reach(int depth, Origin origin) {
        if (depth > MOST_DEPTH) {
            throw new PlatformException(origin, "nested more than " + MOST_DEPTH + " deep");
        }
        deepest = Math.max(deepest, depth);
    }

    private Map<String, YamlNode> entries(int depth) throws IOException {
        Map<String, YamlNode> entries = new LinkedHashMap<>();
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            String key = parser.currentName();
            Origin origin = here();
            parser.nextToken();
            YamlNode earlier = entries.put(key, node(key, origin, depth + 1));
            if (earlier != null) {
                throw new PlatformException(
                        origin,
                        "the key " + Spelling.quote(key) + " is already on line "
                                + earlier.origin().line());
            }
        }
        YamlNode merged = entries.remove("<<");
        if (merged != null) {
            for (YamlNode source : merged.isList() ? merged.items() : List.of(merged)) {
                source.entries().forEach(entries::putIfAbsent);
            }
        }
        return entries;
    }

    private YamlNode alias(Place place, int depth) throws IOException {
        Anchored anchored = anchors.get(parser.getText());
        if (anchored == null) {
            throw new PlatformException(
                    place.origin(),
                    Spelling.quote("*" + parser.getText())
                            + " is an alias for no earlier value; put a value that starts with * in quotes");
        }
        reach(depth + anchored.height(), place.origin());
        aliased += anchored.size();
        if (aliased > MOST_ALIASED) {
            throw new PlatformException(place.origin(), "aliases stand for more than " + MOST_ALIASED + " values");
        }
        return anchored.node().at(place);
    }

    private Place place(String key, Origin origin, int start) {
        return new Place(key, origin, start, (int) parser.currentLocation().getCharOffset());
    }

    private Origin here() {
        return new Origin(file, parser.currentTokenLocation().getLineNr());
    }

    private static PlatformException malformed(Exception failure, String file, String language, String hint) {
        int line = 0;
        String cause = failure.getMessage();
        if (failure.getCause() instanceof MarkedYAMLException marked && marked.getProblemMark() != null) {
            line = marked.getProblemMark().getLine() + 1;
            cause = marked.getProblem();
        } else if (failure instanceof JsonProcessingException jackson) {
            JsonLocation location = jackson.getLocation();
            line = location == null ? 0 : Math.max(0, location.getLineNr());
            cause = jackson.getOriginalMessage();
        }
        String firstLine = String.valueOf(cause).lines().findFirst().orElse("");
        return new PlatformException(new Origin(file, line), "not valid " + language + ": " + firstLine + hint);
    }
}
