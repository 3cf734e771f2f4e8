package org.smpireplay.engine.mpi;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Set;
import org.smpireplay.trace.Event;

/** The locks of one window. Taking one sends no message. Those who must wait are served in order of asking. */
final class Locks {
    private static final int EXCLUSIVE = -1;

    /** For each target, how many share its lock, or EXCLUSIVE. The target ANY counts those who lock all. */
    private final Int2IntOpenHashMap holders = new Int2IntOpenHashMap();

    private final Set<Claim> waiting = new LinkedHashSet<>();
    private int exclusiveCount;

    private static final class Claim extends Request {
        final int target;
        final boolean exclusive;

        Claim(int target, boolean exclusive) {
            this.target = target;
            this.exclusive = exclusive && target != Event.ANY;
        }
    }

    /** Returns a request that completes when the lock is held. */
    Request lock(int target, boolean exclusive) {
        Claim claim = new Claim(target, exclusive);
        if (!grant(claim)) {
            waiting.add(claim);
        }
        return claim;
    }

    void unlock(int target) {
        int held = holders.get(target);
        if (held == EXCLUSIVE) {
            exclusiveCount--;
        }
        holders.put(target, Math.max(0, held - 1));
        if (held > 1) {
            return;
        }
        // Once the target is held exclusively again, nobody further down the line can have gained anything.
        Iterator<Claim> claims = waiting.iterator();
        while (claims.hasNext() && holders.get(target) != EXCLUSIVE) {
            if (grant(claims.next())) {
                claims.remove();
            }
        }
    }

    private boolean grant(Claim claim) {
        int held = holders.get(claim.target);
        boolean free = claim.exclusive
                ? held == 0 && holders.get(Event.ANY) == 0
                : held != EXCLUSIVE && (claim.target != Event.ANY || exclusiveCount == 0);
        if (free) {
            holders.put(claim.target, claim.exclusive ? EXCLUSIVE : held + 1);
            exclusiveCount += claim.exclusive ? 1 : 0;
            claim.complete();
        }
        return free;
    }
}
