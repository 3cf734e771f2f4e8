package org.smpireplay.platform;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Reads a whole UTF-8 file of bounded size. */
public final class TextFile {
    private TextFile() {}

    /**
     * The text without its byte order mark. A stray byte, such as a Latin-1 accent in a comment, becomes U+FFFD.
     *
     * @throws PlatformException if the file cannot be read, is too large, or is binary or UTF-16
     */
    public static String read(Path file, int limitBytes) {
        Origin origin = new Origin(file.toString(), 0);
        if (Files.isDirectory(file)) {
            throw new PlatformException(origin, "is a folder, not a file");
        }
        try (InputStream stream = Files.newInputStream(file)) {
            boolean knownTooLarge = Files.size(file) > limitBytes;
            byte[] bytes = knownTooLarge ? new byte[0] : stream.readNBytes(limitBytes + 1);
            if (knownTooLarge || bytes.length > limitBytes) {
                throw new PlatformException(origin, "is larger than the limit of " + (limitBytes >> 20) + " MiB");
            }
            String text = new String(bytes, UTF_8);
            if (text.indexOf('\0') >= 0) {
                throw new PlatformException(origin, "is not UTF-8 text (binary, or UTF-16?); save it as UTF-8");
            }
            return text.startsWith("\ufeff") ? text.substring(1) : text;
        } catch (NoSuchFileException missing) {
            throw new PlatformException(origin, "no such file");
        } catch (AccessDeniedException denied) {
            throw new PlatformException(origin, "permission denied");
        } catch (IOException failure) {
            throw new PlatformException(origin, "cannot be read: " + failure.getMessage());
        }
    }
}
