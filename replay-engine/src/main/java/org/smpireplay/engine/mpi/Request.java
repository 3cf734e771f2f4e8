package org.smpireplay.engine.mpi;

import org.jspecify.annotations.Nullable;

/** Anything that can be waited for. It has at most one waiter at a time. */
class Request {
    boolean done;

    @Nullable
    Waiter waiter;
    /** What whoever finds it complete must pause for: a send's tail, a receive's overhead, or unpacking. */
    double costSeconds;

    static Request alreadyDone() {
        Request request = new Request();
        request.done = true;
        return request;
    }

    final void complete() {
        done = true;
        Waiter told = waiter;
        if (told != null) {
            waiter = null;
            told.completed(this);
        }
    }
}
