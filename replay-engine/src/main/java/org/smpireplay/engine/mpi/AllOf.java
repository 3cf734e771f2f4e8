package org.smpireplay.engine.mpi;

/** A request that is complete whenever all its parts are. Parts may be added until somebody waits for it. */
final class AllOf extends Request implements Waiter {
    private int open;

    AllOf() {
        done = true;
    }

    AllOf add(Request part) {
        if (part.done) {
            costSeconds += part.costSeconds;
        } else {
            part.waiter = this;
            open++;
            done = false;
        }
        return this;
    }

    @Override
    public void completed(Request part) {
        costSeconds += part.costSeconds;
        if (--open == 0) {
            complete();
        }
    }
}
