package org.smpireplay.engine.collective.script;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One rank's part in one collective. An algorithm appends steps; the engine then takes them one by one with {@link
 * #next}. Peers are world ranks, and messages between two ranks match in the order in which they are posted. A step
 * whose peer is the rank itself is a message like any other. When the steps run out, the script waits for
 * what is still open.
 *
 * <p>Steps lie on a stack, next one on top. A {@link #repeat} stays there as one step and pushes a round at a time, so a
 * loop over P ranks takes the memory of one round.
 */
public final class Script {
    /** What the engine does in a step. */
    public enum Step {
        SEND,
        SYNCHRONOUS_SEND,
        RECEIVE,
        START_SEND,
        START_RECEIVE,
        START_BACKGROUND_RECEIVE,
        /** A START_SEND to the peer, a START_RECEIVE from the source, and a WAIT_ALL. */
        EXCHANGE,
        WAIT_ALL,
        WAIT_OLDEST_SEND,
        WAIT_OLDEST_RECEIVE,
        COPY,
        REDUCE,
        FORK,
        JOIN,
        END
    }

    private static final class Loop {
        final IntConsumer body;
        final int end;
        int round;

        Loop(int first, int end, IntConsumer body) {
            this.round = first;
            this.end = end;
            this.body = body;
        }
    }

    /** How many forked scripts may run at a time. */
    public static final int LANES = 2;

    private static final Step[] STEPS = Step.values();
    private static final int LOOP = -1;
    private static final int PEER_BITS = 28;
    private static final int PEER_MASK = (1 << PEER_BITS) - 1;
    private static final int KIND_SHIFT = 2 * PEER_BITS;

    private final boolean keepsLocalWork;

    // A step is two words: its kind and peers, then its bytes. Those from `turned` up are still in appending order.
    private long[] words = new long[16];
    private int size;
    private int turned;
    private final ArrayDeque<Loop> loops = new ArrayDeque<>(1);
    private final ArrayDeque<Loop> appendedLoops = new ArrayDeque<>(1);
    private int peer;
    private long bytes;
    private int source;
    private @Nullable Script forked;

    public Script() {
        this(true);
    }

    /** Where copies and reductions take no time, a script can leave them out, which halves its steps. */
    public Script(boolean keepsLocalWork) {
        this.keepsLocalWork = keepsLocalWork;
    }

    /** A blocking send. */
    public void send(int to, long bytes) {
        append(Step.SEND, to, bytes);
    }

    /** A blocking send that ends only once its receive has been posted. */
    public void sendSynchronously(int to, long bytes) {
        append(Step.SYNCHRONOUS_SEND, to, bytes);
    }

    /** A blocking receive. The sender decides the size. */
    public void receive(int from) {
        append(Step.RECEIVE, from, 0);
    }

    public void startSend(int to, long bytes) {
        append(Step.START_SEND, to, bytes);
    }

    public void startReceive(int from) {
        append(Step.START_RECEIVE, from, 0);
    }

    /** Starts a send, starts a receive and waits for all. Most rounds are just that, so it is one step. */
    @SuppressWarnings("EnumOrdinal") // only ever read back through STEPS
    public void exchange(int to, long bytes, int from) {
        push(Step.EXCHANGE.ordinal(), to, from, bytes);
    }

    /** Starts a receive that {@link #waitOldestReceive} passes over, so that only {@link #waitAll} waits for it. */
    public void startBackgroundReceive(int from) {
        append(Step.START_BACKGROUND_RECEIVE, from, 0);
    }

    /** Waits for every started send and receive, taking them as they complete. */
    public void waitAll() {
        append(Step.WAIT_ALL, 0, 0);
    }

    /** Waits for the oldest started send that has not been waited for, if there is one. */
    public void waitOldestSend() {
        append(Step.WAIT_OLDEST_SEND, 0, 0);
    }

    /** Waits for the oldest started receive that has not been waited for, if there is one. */
    public void waitOldestReceive() {
        append(Step.WAIT_OLDEST_RECEIVE, 0, 0);
    }

    /** Copies bytes within the rank's memory, as when it packs, rotates or keeps its own block. */
    public void copy(long bytes) {
        if (keepsLocalWork && bytes > 0) {
            append(Step.COPY, 0, bytes);
        }
    }

    /** The same for blocks that lie apart, and so are copied one by one. */
    public void copyBlocks(int blocks, long bytesEach) {
        if (keepsLocalWork && blocks > 0 && bytesEach > 0) {
            append(Step.COPY, blocks, blocks * bytesEach);
        }
    }

    /** Combines two operands of so many bytes each. */
    public void reduce(long bytes) {
        if (keepsLocalWork && bytes > 0) {
            append(Step.REDUCE, 0, bytes);
        }
    }

    /**
     * Starts a script that runs beside this one, as a non-blocking collective does, until a {@link #join}. Its messages
     * match only those of other ranks' scripts in the same lane. It may not fork in turn.
     */
    public void fork(int lane, Consumer<Script> writer) {
        repeat(0, 1, once -> {
            Script side = new Script(keepsLocalWork);
            writer.accept(side);
            forked = side;
            append(Step.FORK, lane, 0);
        });
    }

    /** Waits for the forked scripts. */
    public void join() {
        append(Step.JOIN, 0, 0);
    }

    /** Runs the body for each round from {@code first} up to {@code end}, each when the script gets that far. */
    public void repeat(int first, int end, IntConsumer body) {
        appendedLoops.push(new Loop(first, end, body));
        push(LOOP, 0, 0, 0);
    }

    /** Takes the next step, whose arguments are then {@link #peer} and {@link #bytes}. After END the script is empty. */
    public Step next() {
        while (true) {
            if (turned < size) {
                turnOver();
            }
            if (size == 0) {
                return Step.END;
            }
            if (words[size - 2] >> KIND_SHIFT != LOOP) {
                return pop();
            }
            Loop loop = loops.element();
            if (loop.round < loop.end) {
                loop.body.accept(loop.round++);
            } else {
                loops.pop();
                turned = size -= 2;
            }
        }
    }

    public int peer() {
        return peer;
    }

    /** Whom an exchange receives from. */
    public int source() {
        return source;
    }

    /** How many separate blocks a copy has, or 0 if it is in one piece. */
    public int blocks() {
        return peer;
    }

    public long bytes() {
        return bytes;
    }

    /** The script that a FORK starts. Its lane is the step's {@link #peer}. */
    public Script forked() {
        return Objects.requireNonNull(forked);
    }

    private Step pop() {
        turned = size -= 2;
        long word = words[size];
        peer = (int) word & PEER_MASK;
        source = (int) (word >> PEER_BITS) & PEER_MASK;
        bytes = words[size + 1];
        return STEPS[(int) (word >> KIND_SHIFT)];
    }

    @SuppressWarnings("EnumOrdinal") // only ever read back through STEPS
    private void append(Step step, int peer, long bytes) {
        push(step.ordinal(), peer, 0, bytes);
    }

    private void push(int kind, int peer, int source, long bytes) {
        if (size == words.length) {
            words = Arrays.copyOf(words, 2 * size);
        }
        words[size++] = (long) kind << KIND_SHIFT | (long) source << PEER_BITS | peer;
        words[size++] = bytes;
    }

    private void turnOver() {
        for (int low = turned, high = size - 2; low < high; low += 2, high -= 2) {
            swap(low, high);
            swap(low + 1, high + 1);
        }
        turned = size;
        while (!appendedLoops.isEmpty()) {
            loops.push(appendedLoops.pop());
        }
    }

    private void swap(int a, int b) {
        long word = words[a];
        words[a] = words[b];
        words[b] = word;
    }
}
