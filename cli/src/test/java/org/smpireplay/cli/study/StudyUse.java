package org.smpireplay.cli.study;

import java.nio.file.Path;
import org.smpireplay.platform.Origin;

/** Reads a study as {@code sweep} does before its first replay. */
public final class StudyUse {
    private StudyUse() {}

    public static Study read(Path file) {
        StudyDraft draft = new StudyDraft();
        StudyFile.read(file, draft);
        return draft.finish(new Origin(file.toString(), 0));
    }
}
