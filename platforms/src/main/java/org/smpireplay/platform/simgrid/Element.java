package org.smpireplay.platform.simgrid;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.stax.WstxInputFactory;
import java.io.StringReader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.codehaus.stax2.XMLInputFactory2;
import org.jspecify.annotations.Nullable;
import org.smpireplay.platform.Origin;
import org.smpireplay.platform.PlatformException;
import org.smpireplay.platform.Spelling;

/**
 * An XML element whose start tag has just been read. Its children stream past, so each must be read to its end before
 * the next is asked for. No DTD and no entity is ever loaded.
 */
final class Element {
    private final XMLStreamReader reader;
    private final String name;
    private final Origin origin;
    private final Map<String, String> attributes = new HashMap<>();

    private Element(XMLStreamReader reader, String name, Origin origin) {
        this.reader = reader;
        this.name = name;
        this.origin = origin;
    }

    /** The document, whose only child is the root element. */
    static Element document(String text, String file) {
        // The JDK's own parser takes four times as long to start, which is a tenth of a short replay.
        XMLInputFactory factory = new WstxInputFactory();
        factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
        factory.setProperty(WstxInputProperties.P_MAX_ATTRIBUTE_SIZE, Integer.MAX_VALUE); // a list of hosts can be long
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, false);
        Origin origin = new Origin(file, 0);
        try {
            return new Element(factory.createXMLStreamReader(new StringReader(body(text, file))), "", origin);
        } catch (XMLStreamException malformed) {
            throw malformed(malformed, origin);
        }
    }

    /**
     * The text with its XML declaration and DOCTYPE blanked, on the same lines. A parser that has seen a DOCTYPE drops
     * unknown entities silently, and one that has not refuses them.
     */
    private static String body(String text, String file) {
        StringBuilder prolog = new StringBuilder();
        int at = 0;
        while (at < text.length()) {
            int end = prologItemEnd(text, at);
            if (end <= at) {
                break;
            }
            String item = text.substring(at, end);
            if (item.startsWith("<!DOCTYPE") && item.indexOf('[') >= 0) {
                throw new PlatformException(
                        new Origin(file, prolog.length() + 1), "entities and other DOCTYPE declarations are refused");
            }
            for (int i = item.indexOf('\n'); i >= 0; i = item.indexOf('\n', i + 1)) {
                prolog.append('\n');
            }
            at = end;
        }
        return prolog.append(text, at, text.length()).toString();
    }

    private static int prologItemEnd(String text, int at) {
        if (text.startsWith("<!--", at)) {
            int close = text.indexOf("-->", at);
            return close < 0 ? at : close + 3;
        }
        if (text.startsWith("<?", at) || text.startsWith("<!DOCTYPE", at)) {
            return text.indexOf('>', at) + 1;
        }
        return Character.isWhitespace(text.charAt(at)) ? at + 1 : at;
    }

    String name() {
        return name;
    }

    Origin origin() {
        return origin;
    }

    /** The next child, or null at this element's end. */
    @Nullable
    Element nextChild() {
        try {
            while (reader.hasNext()) {
                int event = reader.next();
                if (event == XMLStreamConstants.START_ELEMENT) {
                    return child();
                }
                if (event == XMLStreamConstants.END_ELEMENT) {
                    break;
                }
            }
            return null;
        } catch (XMLStreamException malformed) {
            throw malformed(malformed, origin);
        }
    }

    private Element child() {
        int line = reader.getLocation().getLineNumber();
        Element child = new Element(reader, reader.getLocalName(), new Origin(origin.file(), line));
        for (int i = 0; i < reader.getAttributeCount(); i++) {
            child.attributes.put(reader.getAttributeLocalName(i), reader.getAttributeValue(i));
        }
        return child;
    }

    /** Reads to the end of an element that must be empty. */
    void end() {
        Element child = nextChild();
        if (child != null) {
            throw child.misplaced(this, List.of());
        }
    }

    /** Reads to the end, whatever is inside. */
    void skip() {
        for (int depth = 1; depth > 0; ) {
            depth += nextChild() != null ? 1 : -1;
        }
    }

    /** Refuses any other attribute. */
    void allow(String... names) {
        List<String> allowed = List.of(names);
        for (String attribute : attributes.keySet()) {
            if (!allowed.contains(attribute)) {
                throw error("has no attribute " + Spelling.quote(attribute) + Spelling.hint(attribute, allowed));
            }
        }
    }

    /** Gives an attribute of an older version today's name. */
    void rename(String old, String current) {
        if (attributes.containsKey(old) && !attributes.containsKey(current)) {
            attributes.put(current, attributes.remove(old));
        }
    }

    /** Whether the attribute is there and not empty. */
    boolean has(String attribute) {
        return !text(attribute, "").isEmpty();
    }

    String text(String attribute) {
        String value = attributes.get(attribute);
        if (value == null) {
            throw error("needs the attribute '" + attribute + "'");
        }
        return value;
    }

    String text(String attribute, String otherwise) {
        return attributes.getOrDefault(attribute, otherwise);
    }

    /** The attribute through a parser that throws {@link IllegalArgumentException}. */
    <T> T value(String attribute, Function<String, T> parser) {
        try {
            return parser.apply(text(attribute));
        } catch (IllegalArgumentException unsuitable) {
            throw error(attribute + ": " + unsuitable.getMessage());
        }
    }

    /** One of the choices, in any letter case. The first is the default. */
    String choice(String attribute, String... choices) {
        String value = text(attribute, choices[0]);
        for (String choice : choices) {
            if (choice.equalsIgnoreCase(value)) {
                return choice;
            }
        }
        throw error(attribute + " cannot be " + Spelling.quote(value) + Spelling.hint(value, List.of(choices)));
    }

    PlatformException error(String cause) {
        return new PlatformException(origin, "<" + name + "> " + cause);
    }

    PlatformException misplaced(Element parent, List<String> expected) {
        return error("does not belong in <" + parent.name + ">" + Spelling.hint(name, expected));
    }

    private static PlatformException malformed(XMLStreamException failure, Origin near) {
        int line = failure.getLocation() == null
                ? near.line()
                : Math.max(0, failure.getLocation().getLineNumber());
        String cause = String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
        return new PlatformException(new Origin(near.file(), line), "not well-formed XML: " + cause);
    }
}
