package org.smpireplay.engine.sharing;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.smpireplay.engine.kernel.Timer;

/**
 * A few flows that share no link with any other. A set of its <em>members</em> is an int with a bit for each. It is not
 * split when the flow that joined two parts ends. As a timer it marks the next end.
 *
 * <p>Invariant: it holds its members' links in the {@link Claims}, and lists the contended ones once each.
 */
final class Component extends Timer {
    static final int MOST_FLOWS = Integer.SIZE;

    final int id;
    int members;
    /** No member's cap is below this. */
    double lowestCap;
    /** Whether it is on the list of those to solve. */
    boolean stale;

    @Nullable
    Component next;

    private final DirectSharing sharing;
    private final Claims claims;
    private final @Nullable Flow[] flows = new Flow[MOST_FLOWS];
    private int[] contended = new int[12];
    private int contendedCount;

    Component(int id, DirectSharing sharing, Claims claims) {
        this.id = id;
        this.sharing = sharing;
        this.claims = claims;
    }

    int size() {
        return Integer.bitCount(members);
    }

    /** The flow of the lowest bit in a set of members. */
    @SuppressWarnings("NullAway") // a member has a flow
    Flow first(int set) {
        return flows[Integer.numberOfTrailingZeros(set)];
    }

    int contendedCount() {
        return contendedCount;
    }

    int contendedLink(int index) {
        return contended[index];
    }

    /** Takes a flow whose links are its own or nobody's. There must be room. */
    void add(Flow flow) {
        int member = ~members & (members + 1);
        lowestCap = members == 0 || flow.capLevel < lowestCap ? flow.capLevel : lowestCap;
        members |= member;
        flows[Integer.numberOfTrailingZeros(member)] = flow;
        if (contendedCount + flow.hopCount > contended.length) {
            contended = Arrays.copyOf(contended, 2 * (contendedCount + flow.hopCount));
        }
        contendedCount = claims.add(flow, id, member, contended, contendedCount);
    }

    /** The members that end by that time. */
    int endingBy(double time) {
        int ending = 0;
        for (int rest = members; rest != 0; rest &= rest - 1) {
            ending |= rest & -rest & ~(int) (Double.doubleToRawLongBits(time - first(rest).endTime) >> (Long.SIZE - 1));
        }
        return ending;
    }

    /** Lets some members go, and returns their flows as a chain. */
    @Nullable
    Flow remove(int leaving) {
        boolean all = leaving == members;
        Flow chain = null;
        for (int rest = leaving; rest != 0; rest &= rest - 1) {
            Flow flow = first(rest);
            if (all) {
                clearLinks(flow);
            } else {
                leaveLinks(flow, rest & -rest);
            }
            flows[Integer.numberOfTrailingZeros(rest)] = null;
            flow.next = chain;
            chain = flow;
        }
        members &= ~leaving;
        contendedCount = all ? 0 : keepContended();
        return chain;
    }

    /** What some members add to a link's load for each unit of their level. */
    double loadOn(int link, int set) {
        double load = 0;
        for (int rest = set; rest != 0; rest &= rest - 1) {
            load += first(rest).loadOn(link);
        }
        return load;
    }

    /** The bytes a second that one of its links carries. */
    double carried(int link) {
        double sum = 0;
        for (int rest = claims.members(link); rest != 0; rest &= rest - 1) {
            sum += first(rest).loadOn(link) * first(rest).level;
        }
        return sum;
    }

    @Override
    protected void fire() {
        sharing.endFlowsOf(this);
    }

    private void clearLinks(Flow flow) {
        for (int i = 0; i < flow.hopCount; i++) {
            claims.clear(flow.resource(i));
        }
    }

    private void leaveLinks(Flow flow, int member) {
        for (int i = 0; i < flow.hopCount; i++) {
            int link = flow.resource(i);
            if (claims.remove(link, member, flow.load(i), flow.capLevel)) {
                claims.setLoad(link, loadOn(link, claims.members(link)));
            }
        }
    }

    private int keepContended() {
        int kept = 0;
        for (int i = 0; i < contendedCount; i++) {
            contended[kept] = contended[i];
            kept += claims.contention(contended[i]);
        }
        return kept;
    }
}
