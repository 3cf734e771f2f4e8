package org.smpireplay.engine.sharing;

import org.jspecify.annotations.Nullable;

/**
 * The bundles in use, by their resources, and the spare ones. Most last for a few microseconds; taking the one that was
 * given back last keeps the solver's working set in the processor's cache, where fresh objects would flush it.
 *
 * <p>Invariant: a chained hash table with at least two chains for each bundle in use.
 */
final class Bundles {
    private final IncrementalSharing sharing;
    private @Nullable Bundle[] chains = new Bundle[64];
    private int count;
    private @Nullable Bundle firstSpare;

    Bundles(IncrementalSharing sharing) {
        this.sharing = sharing;
    }

    /** The bundle that suits the flow, or else a spare one that is now listed for it. */
    Bundle find(Flow flow, Hops hops) {
        int hash = flow.hashOfResources();
        for (Bundle bundle = chains[hash & (chains.length - 1)]; bundle != null; bundle = bundle.next) {
            if (bundle.hash == hash && bundle.suits(flow, hops)) {
                return bundle;
            }
        }
        Bundle spare = firstSpare;
        if (spare == null) {
            spare = make();
        }
        firstSpare = spare.next;
        spare.hash = hash;
        chain(spare);
        return spare;
    }

    /** Takes back a bundle whose last flow has ended. */
    @SuppressWarnings("NullAway") // the bundle is in its chain
    void release(Bundle bundle) {
        int place = bundle.hash & (chains.length - 1);
        Bundle before = chains[place];
        if (before == bundle) {
            chains[place] = bundle.next;
        } else {
            while (before.next != bundle) {
                before = before.next;
            }
            before.next = bundle.next;
        }
        bundle.next = firstSpare;
        firstSpare = bundle;
    }

    private void chain(Bundle bundle) {
        int place = bundle.hash & (chains.length - 1);
        bundle.next = chains[place];
        chains[place] = bundle;
    }

    private Bundle make() {
        if (2 * ++count > chains.length) {
            @Nullable Bundle[] old = chains;
            chains = new Bundle[2 * old.length];
            for (Bundle first : old) {
                for (Bundle bundle = first; bundle != null; ) {
                    Bundle next = bundle.next;
                    chain(bundle);
                    bundle = next;
                }
            }
        }
        return new Bundle(sharing);
    }
}
