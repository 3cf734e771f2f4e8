package org.smpireplay.platform.yaml;

import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactoryBuilder;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import java.io.Reader;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.events.NodeEvent;

/** Makes parsers that report a scalar's anchor, as Jackson's own do only for maps and lists. */
final class AnchoringFactory extends YAMLFactory {
    private static final long serialVersionUID = 1L;

    AnchoringFactory(YAMLFactoryBuilder builder) {
        super(builder);
    }

    @Override
    protected YAMLParser _createParser(Reader reader, IOContext context) {
        return new YAMLParser(context, _parserFeatures, _yamlParserFeatures, _loaderOptions, _objectCodec, reader) {
            @Override
            public @Nullable String getObjectId() {
                return _lastEvent instanceof NodeEvent node ? node.getAnchor() : null;
            }
        };
    }
}
