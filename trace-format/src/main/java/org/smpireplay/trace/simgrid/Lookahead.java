package org.smpireplay.trace.simgrid;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.smpireplay.trace.Op;

/**
 * Walks one rank's calls backwards, to note at each how many requests later lines will name. A name that no ordinary
 * line accounts for gives a Start the source that its line lacks, and a Startall its requests.
 */
final class Lookahead {
    private final int rank;

    /** Keys in demand that may be a persistent request's, in the order met: the one waited for last comes first. */
    private final Set<RequestKey> unexplained = new LinkedHashSet<>();

    private Lookahead(int rank) {
        this.rank = rank;
    }

    static void run(int rank, List<RequestCall> calls) {
        Lookahead lookahead = new Lookahead(rank);
        for (int i = calls.size() - 1; i >= 0; i--) {
            calls.get(i).index = i;
            lookahead.visit(calls.get(i));
        }
    }

    private void visit(RequestCall call) {
        RequestKey key = call.key;
        if (key != null) {
            call.demandAfter = key.demand;
            call.refillsAfter = key.refills;
            key.demand = call.op == Op.WAIT ? key.demand + 1 : Math.max(key.demand, 1);
            key.refills = 0;
            if (!key.posted) {
                unexplained.add(key);
            }
        } else if (call.op == Op.UNMODELLED) {
            startAll(call);
        } else if (!call.isCompletion()) {
            Request request = call.posts.get(0);
            if (request.persistent && request.receive) {
                findSource(request);
            }
            call.demandAfter = request.key.demand;
            supply(request.key);
        }
    }

    private void supply(RequestKey key) {
        key.demand = Math.max(0, key.demand - 1);
        key.refills += key.refills < Integer.MAX_VALUE ? 1 : 0;
        if (key.demand == 0 && !key.posted) {
            unexplained.remove(key);
        }
    }

    private void findSource(Request request) {
        for (RequestKey key : unexplained) {
            if (key.destination == rank && key.tag == request.key.tag) {
                request.key = key;
                return;
            }
        }
    }

    private void startAll(RequestCall call) {
        List<Request> posts = new ArrayList<>();
        for (RequestKey key : List.copyOf(unexplained)) {
            boolean message = key.tag >= 0 || (key.tag == Special.ANY_TAG && key.destination == rank);
            for (int left = message && (key.source == rank || key.destination == rank) ? key.demand : 0;
                    left > 0;
                    left--) {
                Request request = new Request(call, key, key.destination == rank);
                request.persistent = true;
                posts.add(request);
                supply(key);
            }
        }
        Collections.reverse(posts);
        call.posts = posts;
    }
}
