package org.smpireplay.trace.simgrid;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.smpireplay.trace.io.LineScanner;

/** The ranks that one file has shown so far. A file of one rank needs no hash table. */
final class RankTable {
    private final LineScanner lines;
    private final List<RankDraft> all = new ArrayList<>();
    private @Nullable Int2ObjectOpenHashMap<RankDraft> byRank;
    private @Nullable RankDraft latest;

    RankTable(LineScanner lines) {
        this.lines = lines;
    }

    /** The draft of a rank, which begins at the current line if it is new. */
    RankDraft get(int rank) {
        RankDraft draft = latest;
        return draft != null && draft.rank == rank ? draft : switchTo(rank);
    }

    List<RankDraft> all() {
        return all;
    }

    private RankDraft switchTo(int rank) {
        if (byRank == null && latest != null) {
            byRank = new Int2ObjectOpenHashMap<>();
            byRank.put(latest.rank, latest);
        }
        RankDraft draft = byRank == null ? null : byRank.get(rank);
        if (draft == null) {
            draft = new RankDraft(rank, lines.file());
            draft.firstLine = lines.line();
            if (latest != null && latest.finalized) {
                latest.log.passRoomTo(draft.log);
            }
            all.add(draft);
            if (byRank != null) {
                byRank.put(rank, draft);
            }
        }
        latest = draft;
        return draft;
    }
}
