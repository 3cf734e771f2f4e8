package org.smpireplay.platform.yaml;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.emitter.Emitter;
import org.yaml.snakeyaml.events.DocumentEndEvent;
import org.yaml.snakeyaml.events.DocumentStartEvent;
import org.yaml.snakeyaml.events.ImplicitTuple;
import org.yaml.snakeyaml.events.MappingEndEvent;
import org.yaml.snakeyaml.events.MappingStartEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.events.SequenceEndEvent;
import org.yaml.snakeyaml.events.SequenceStartEvent;
import org.yaml.snakeyaml.events.StreamEndEvent;
import org.yaml.snakeyaml.events.StreamStartEvent;

/** Writes a tree so that {@link Yaml} reads the same one back. A simple list item takes one line. */
public final class YamlWriter {
    private static final Pattern JSON_LITERAL = Pattern.compile("0|[1-9][0-9]{0,14}|true|false");
    private static final List<String> NEEDING_QUOTES = List.of("", "~", "null", "<<");

    private YamlWriter() {}

    public static void writeYaml(YamlNode root, Writer out) throws IOException {
        DumperOptions options = new DumperOptions();
        options.setWidth(Integer.MAX_VALUE);
        options.setIndicatorIndent(2);
        options.setIndentWithIndicator(true);
        options.setNonPrintableStyle(DumperOptions.NonPrintableStyle.ESCAPE);
        Emitter emitter = new Emitter(out, options);
        emitter.emit(new StreamStartEvent(null, null));
        emitter.emit(new DocumentStartEvent(null, null, false, null, null));
        emit(root, false, emitter);
        emitter.emit(new DocumentEndEvent(null, null, false));
        emitter.emit(new StreamEndEvent(null, null));
    }

    public static void writeJson(YamlNode root, Writer out) throws IOException {
        JsonGenerator json = new JsonFactory().createGenerator(out).useDefaultPrettyPrinter();
        generate(root, json);
        json.writeRaw('\n');
        json.flush();
    }

    private static void emit(YamlNode node, boolean isItem, Emitter emitter) throws IOException {
        if (node.isMap()) {
            boolean oneLine = isItem && node.entries().values().stream().allMatch(YamlWriter::isSimple);
            emitter.emit(new MappingStartEvent(null, null, true, null, null, style(oneLine)));
            for (Map.Entry<String, YamlNode> entry : node.entries().entrySet()) {
                if (!entry.getValue().isEmpty()) {
                    emit(entry.getKey(), emitter);
                    emit(entry.getValue(), false, emitter);
                }
            }
            emitter.emit(new MappingEndEvent(null, null));
        } else if (node.isList()) {
            emitter.emit(new SequenceStartEvent(null, null, true, null, null, style(isSimple(node))));
            for (YamlNode item : node.items()) {
                emit(item, true, emitter);
            }
            emitter.emit(new SequenceEndEvent(null, null));
        } else {
            emit(node.text(""), emitter);
        }
    }

    private static void emit(String text, Emitter emitter) throws IOException {
        ScalarStyle style =
                NEEDING_QUOTES.contains(text.toLowerCase(Locale.ROOT)) ? ScalarStyle.DOUBLE_QUOTED : ScalarStyle.PLAIN;
        emitter.emit(new ScalarEvent(null, null, new ImplicitTuple(true, true), text, null, null, style));
    }

    private static boolean isSimple(YamlNode node) {
        return node.isList()
                ? node.items().size() <= 32 && node.items().stream().allMatch(YamlNode::isScalar)
                : !node.isMap();
    }

    private static FlowStyle style(boolean oneLine) {
        return oneLine ? FlowStyle.FLOW : FlowStyle.BLOCK;
    }

    private static void generate(YamlNode node, JsonGenerator json) throws IOException {
        if (node.isMap()) {
            json.writeStartObject();
            for (Map.Entry<String, YamlNode> entry : node.entries().entrySet()) {
                json.writeFieldName(entry.getKey());
                generate(entry.getValue(), json);
            }
            json.writeEndObject();
        } else if (node.isList()) {
            json.writeStartArray();
            for (YamlNode item : node.items()) {
                generate(item, json);
            }
            json.writeEndArray();
        } else if (node.isEmpty() || JSON_LITERAL.matcher(node.text()).matches()) {
            json.writeRawValue(node.text("null"));
        } else {
            json.writeString(node.text());
        }
    }
}
