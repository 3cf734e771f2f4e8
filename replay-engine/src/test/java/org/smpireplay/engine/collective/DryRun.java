package org.smpireplay.engine.collective;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;
import org.smpireplay.engine.collective.script.Script;

/**
 * Runs up to 64 scripts without a clock, with every send synchronous, and follows the data. A message carries the
 * sources that its sender had heard from when it posted it, and they count for the receiver once it has waited.
 */
final class DryRun {
    /** What one rank has done so far. */
    static final class Rank {
        /** A bit for each rank whose data has got here. */
        long sources;
        /** What it started with, and all that it has received. */
        long heldBytes;

        long receivedBytes;
        long sentBytes;
        boolean sentMoreThanItHeld;
        long reducedBytes;

        private final Lane main;

        Rank(Script script, long sources, long heldBytes) {
            this.main = new Lane(script, 0);
            this.sources = sources;
            this.heldBytes = heldBytes;
        }
    }

    /** A rank's script, or one that it has forked. */
    private static final class Lane {
        final Script script;
        final int number;
        final Queue<Request> sends = new ArrayDeque<>();
        final Queue<Request> receives = new ArrayDeque<>();
        final List<Request> background = new ArrayList<>();
        final Queue<Request> awaited = new ArrayDeque<>();
        final List<Lane> forks = new ArrayList<>();
        boolean joining;
        boolean ended;

        Lane(Script script, int number) {
            this.script = script;
            this.number = number;
        }

        boolean isDone() {
            return ended && awaited.isEmpty();
        }

        boolean hasOpenRequests() {
            return sends.size() + receives.size() + background.size() + forks.size() > 0;
        }
    }

    private static final class Request {
        final boolean isSend;
        long bytes;
        long sources;
        boolean matched;

        Request(boolean isSend) {
            this.isSend = isSend;
        }
    }

    private final List<Rank> ranks;
    private final boolean emptyMessagesCount;
    private final List<@Nullable Queue<Request>> unmatchedByPair = new ArrayList<>();

    DryRun(List<Rank> ranks, boolean emptyMessagesCount) {
        this.ranks = ranks;
        this.emptyMessagesCount = emptyMessagesCount;
        for (int pair = 0; pair < (1 + Script.LANES) * ranks.size() * ranks.size(); pair++) {
            unmatchedByPair.add(null);
        }
    }

    /** Returns whether every rank reached its end. */
    boolean run() {
        boolean moved = true;
        while (moved) {
            moved = false;
            for (int rank = 0; rank < ranks.size(); rank++) {
                while (step(rank, ranks.get(rank).main)) {
                    moved = true;
                }
            }
        }
        return ranks.stream().allMatch(rank -> rank.main.isDone());
    }

    /** Whether a script ended without waiting for all that it had started. */
    boolean leftRequestsOpen() {
        return ranks.stream().anyMatch(rank -> rank.main.hasOpenRequests());
    }

    private boolean step(int self, Lane lane) {
        Rank rank = ranks.get(self);
        for (Lane fork : lane.forks) {
            if (step(self, fork)) {
                return true;
            }
        }
        if (lane.joining) {
            lane.forks.removeIf(fork -> fork.isDone() && !fork.hasOpenRequests());
            lane.joining = !lane.forks.isEmpty();
            return !lane.joining;
        }
        if (!lane.awaited.isEmpty()) {
            return finishWait(rank, lane);
        }
        if (lane.ended) {
            return false;
        }
        switch (lane.script.next()) {
            case SEND, SYNCHRONOUS_SEND -> lane.awaited.add(send(self, lane));
            case RECEIVE -> lane.awaited.add(receive(self, lane));
            case START_SEND -> lane.sends.add(send(self, lane));
            case START_RECEIVE -> lane.receives.add(receive(self, lane));
            case START_BACKGROUND_RECEIVE -> lane.background.add(receive(self, lane));
            case WAIT_OLDEST_SEND -> awaitOldest(lane, lane.sends);
            case WAIT_OLDEST_RECEIVE -> awaitOldest(lane, lane.receives);
            case EXCHANGE -> {
                lane.sends.add(send(self, lane));
                lane.receives.add(post(new Request(false), lane, lane.script.source(), self));
                awaitAll(lane);
            }
            case WAIT_ALL -> awaitAll(lane);
            case COPY -> {}
            case REDUCE -> rank.reducedBytes += lane.script.bytes();
            case FORK -> lane.forks.add(new Lane(lane.script.forked(), 1 + lane.script.peer()));
            case JOIN -> lane.joining = true;
            case END -> lane.ended = true;
        }
        return true;
    }

    private static void awaitAll(Lane lane) {
        for (Collection<Request> open : List.of(lane.sends, lane.receives, lane.background)) {
            lane.awaited.addAll(open);
            open.clear();
        }
    }

    private static void awaitOldest(Lane lane, Queue<Request> open) {
        if (!open.isEmpty()) {
            lane.awaited.add(open.remove());
        }
    }

    private boolean finishWait(Rank rank, Lane lane) {
        if (!lane.awaited.element().matched) {
            return false;
        }
        Request request = lane.awaited.remove();
        if (!request.isSend && (request.bytes > 0 || emptyMessagesCount)) {
            rank.sources |= request.sources;
            rank.receivedBytes += request.bytes;
            rank.heldBytes += request.bytes;
        }
        return true;
    }

    private Request send(int self, Lane lane) {
        Rank rank = ranks.get(self);
        Request request = new Request(true);
        request.bytes = lane.script.bytes();
        request.sources = rank.sources;
        rank.sentBytes += request.bytes;
        rank.sentMoreThanItHeld |= request.bytes > rank.heldBytes || request.bytes < 0;
        return post(request, lane, self, lane.script.peer());
    }

    private Request receive(int self, Lane lane) {
        return post(new Request(false), lane, lane.script.peer(), self);
    }

    private Request post(Request request, Lane lane, int from, int to) {
        int pair = (lane.number * ranks.size() + from) * ranks.size() + to;
        Queue<Request> unmatched = unmatchedByPair.get(pair);
        if (unmatched == null) {
            unmatched = new ArrayDeque<>(2);
            unmatchedByPair.set(pair, unmatched);
        }
        if (unmatched.isEmpty() || unmatched.element().isSend == request.isSend) {
            unmatched.add(request);
            return request;
        }
        Request other = unmatched.remove();
        Request send = request.isSend ? request : other;
        Request receive = request.isSend ? other : request;
        receive.bytes = send.bytes;
        receive.sources = send.sources;
        request.matched = other.matched = true;
        return request;
    }
}
