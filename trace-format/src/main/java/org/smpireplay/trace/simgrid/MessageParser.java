package org.smpireplay.trace.simgrid;

import org.smpireplay.trace.Event;
import org.smpireplay.trace.Op;
import org.smpireplay.trace.io.ReadOptions.Layout;
import org.smpireplay.trace.simgrid.Clues.Sign;

/** Reads the arguments of point-to-point lines. With the layout left open, a line that fits both is read as tagged. */
final class MessageParser {
    /** The layout without tags knew no datatype with a higher number. */
    private static final int LAST_OLD_TYPE = 7;

    private static final int LIKELY_TAGS = 99;

    private static final String TAGGED_USAGE = "PEER TAG COUNT [TYPE]";
    private static final String UNTAGGED_USAGE = "PEER COUNT [TYPE]";

    private final Arguments arguments;
    private final Clues clues;
    private final Layout layout;

    MessageParser(Arguments arguments, Clues clues, Layout layout) {
        this.arguments = arguments;
        this.clues = clues;
        this.layout = layout;
    }

    void message(RankDraft rank, Event event) {
        boolean receive = event.op == Op.RECV;
        int countIndex = isTagged(receive) ? 2 : 1;
        if (countIndex == 2) {
            event.tag = arguments.tag(1, receive);
        }
        event.type = arguments.type(countIndex + 1, rank.defaultType, Sign.LOST_MESSAGE_TYPE);
        if (receive) {
            int source = arguments.source(0);
            // A blocking receive from MPI_PROC_NULL is never written.
            event.peer = source == Special.UNDEFINED && event.isBlocking() ? Event.ANY : source;
            if (event.peer == Special.UNDEFINED) {
                arguments.note(Sign.UNKNOWN_PEER);
            }
            event.count = countIndex < arguments.size() ? arguments.capacity(countIndex) : Event.UNKNOWN_COUNT;
            count(event.peer, rank.rank, event.tag, -1);
        } else {
            event.peer = arguments.destination(0);
            event.count = arguments.count(countIndex);
            count(rank.rank, event.peer, event.tag, 1);
        }
    }

    private boolean isTagged(boolean receive) {
        if (arguments.size() == 4 && layout != Layout.UNTAGGED) {
            arguments.note(Sign.TAGGED);
            arguments.note(Sign.FULL_MESSAGE);
            return true;
        }
        int least = receive ? 1 : 2;
        if (layout == Layout.UNTAGGED) {
            arguments.expect(least, 3, UNTAGGED_USAGE + " in the layout without tags");
            return false;
        }
        int size = arguments.expect(layout == Layout.TAGGED ? 3 : least, 3, TAGGED_USAGE);
        if (layout == Layout.TAGGED) {
            return true;
        }
        if (size == 3 && (arguments.whole(2) < 0 || arguments.whole(2) > LAST_OLD_TYPE)) {
            arguments.note(Sign.SURELY_COUNT);
            return true;
        }
        if (size < 3 || arguments.whole(1) > Integer.MAX_VALUE) {
            arguments.note(Sign.UNTAGGED);
            return false;
        }
        arguments.note(arguments.whole(1) > 0 ? Sign.MAYBE_TYPE : Sign.ZERO_IN_THE_MIDDLE);
        if (arguments.whole(1) > LIKELY_TAGS) {
            arguments.note(Sign.HIGH_IN_THE_MIDDLE);
        }
        return true;
    }

    /** Both tags are lost; they stay 0 as long as the messages pair up that way. */
    void sendReceive(RankDraft rank, Event event) {
        arguments.expect(4, 6, "SENDCOUNT DESTINATION RECVCOUNT SOURCE [SENDTYPE [RECVTYPE]]");
        arguments.note(Sign.SENDRECV);
        event.count = arguments.count(0);
        event.peer = arguments.destination(1);
        event.receiveCount = arguments.capacity(2);
        int source = arguments.source(3);
        event.source = source == Special.UNDEFINED ? Event.ANY : source;
        event.type = arguments.type(4, rank.defaultType, Sign.LOST_MESSAGE_TYPE);
        event.receiveType = arguments.type(5, event.type, Sign.LOST_MESSAGE_TYPE);
        count(rank.rank, event.peer, 0, 1);
        count(event.source, rank.rank, 0, -1);
    }

    /** The line names the destination even if the request is a receive, and gives the size in bytes. */
    void start(RankDraft rank, Event event) {
        arguments.expect(3, 4, "DESTINATION TAG BYTES [TYPE]");
        arguments.note(Sign.TRACER);
        event.peer = arguments.destination(0);
        boolean receive = event.peer == rank.rank;
        event.tag = arguments.tag(1, receive);
        event.count = arguments.count(2);
        event.handle = RankDraft.PERSISTENT;
        arguments.note(Sign.UNKNOWN_PEER);
        if (receive) {
            event.op = Op.RECV;
            event.peer = Special.UNDEFINED;
        }
    }

    private void count(int source, int destination, int tag, int weight) {
        if (source != Event.PROC_NULL && destination != Event.PROC_NULL) {
            clues.countMessage(source, destination, tag, weight);
        }
    }
}
