package org.smpireplay.engine.sharing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Tells a meter about the resources whose load changed in an instant. It only reads the solver's figures: repairing a resource
 * for the meter's sake would change the rounding, and with it the prediction.
 */
final class SaturationMonitor {
    private final Sharing.Meter meter;
    private final Resources resources;
    private final List<Integer> changed = new ArrayList<>();
    private boolean[] noted = {};

    SaturationMonitor(Sharing.Meter meter, Resources resources) {
        this.meter = meter;
        this.resources = resources;
    }

    void note(int resource) {
        if (resource >= noted.length) {
            noted = Arrays.copyOf(noted, 2 * resource + 1);
        }
        if (!noted[resource]) {
            noted[resource] = true;
            changed.add(resource);
        }
    }

    void note(Bundle bundle, Hops hops) {
        for (int hop = bundle.firstHop; hop < bundle.endHop; hop++) {
            note(hops.resources[hop]);
        }
    }

    /** Call this when every resource is sound. */
    void report(double now) {
        for (int i = 0; i < changed.size(); i++) {
            int resource = changed.get(i);
            noted[resource] = false;
            boolean full = resources.ownLoad(resource) > 0
                    || resources.foreignLoad(resource) >= Sharing.NEARLY_FULL * resources.capacity(resource);
            meter.record(resource, full, now);
        }
        changed.clear();
    }
}
