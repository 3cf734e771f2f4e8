package org.smpireplay.trace.simgrid;

import org.smpireplay.trace.Event;

/** A hash of what all the members of a communicator must agree on in one collective call. */
final class CollectiveSignature {
    private CollectiveSignature() {}

    static long of(Event event, TypeIds types) {
        return Clues.mix(withoutSize(event) + blockBytes(event, types));
    }

    /** For traces with derived types, where ranks that agree may give different counts. */
    static long withoutSize(Event event) {
        int lists = Math.max(event.sendCounts.length, event.receiveCounts.length);
        long kind = event.op.label().hashCode() * 2L + (event.isBlocking() ? 0 : 1);
        return Clues.mix(Clues.mix(Clues.mix(kind) + event.root) + lists);
    }

    private static long blockBytes(Event event, TypeIds types) {
        return switch (event.op) {
            case BCAST, REDUCE, ALLREDUCE, SCAN, EXSCAN, REDUCE_SCATTER_BLOCK -> bytes(event.count, event.type, types);
            // Hand-written lines often give the whole buffer as the receive count.
            case ALLGATHER, ALLTOALL -> bytes(event.count, event.type, types);
            default -> 0;
        };
    }

    private static long bytes(long count, int type, TypeIds types) {
        return type == TypeIds.LOST ? -count : count * types.sizeBytes(type);
    }
}
