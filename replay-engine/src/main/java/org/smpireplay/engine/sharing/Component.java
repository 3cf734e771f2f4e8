package org.smpireplay.engine.sharing;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.smpireplay.engine.kernel.Timer;

/**
 * A few flows that share no link with any other. A set of its <em>members</em> is an int with a bit for each. It is not
 * split when the flow that joined two parts ends. As a timer it marks the next end.
 *
 * <p>Invariant: it holds its members' links in the {@link Claims}, and lists the contended ones once each, but for a {@link
 * Trunk}.
 */
final class Component extends Timer {
    static final int MOST_FLOWS = Integer.SIZE;

    /** Fewer flows are as quickly solved without a trunk. */
    private static final int FEWEST_ON_A_TRUNK = 4;

    final int id;
    int members;
    /** The members that have no level yet. */
    int fresh;
    /** Those that have joined a contended branch since the last solution, or lost a neighbour on one. */
    int disturbed;

    // Its contended branches.
    int[] contended = new int[12];
    int contendedCount;

    /** Whether it is on the list of those to solve. */
    boolean stale;

    @Nullable
    Component next;

    private final DirectSharing sharing;
    private final Claims claims;
    private final @Nullable Flow[] flows = new Flow[MOST_FLOWS];
    private @Nullable Trunk trunk;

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

    /** Takes a flow whose links are its own or nobody's. There must be room. */
    void add(Flow flow) {
        int member = ~members & (members + 1);
        members |= member;
        flows[Integer.numberOfTrailingZeros(member)] = flow;
        if (contendedCount + flow.hopCount >= contended.length) {
            contended = Arrays.copyOf(contended, 2 * (contendedCount + flow.hopCount));
        }
        fresh |= member;
        disturbed |= member & -claims.add(flow, this, member);
        flow.branchLevel = flow.capLevel;
        if (trunk == null) {
            return;
        }
        if (claims.members(trunk.link) == members) {
            trunk.add(flow);
        } else {
            contended[contendedCount] = trunk.link;
            contendedCount += claims.contention(trunk.link);
            trunk = null;
            disturbed = members;
        }
    }

    /** Its trunk. A contended link that all members use becomes one, if the component is large and still gains members. */
    @Nullable
    Trunk seekTrunk() {
        if (trunk != null || fresh == 0 || fresh == members || size() < FEWEST_ON_A_TRUNK) {
            return trunk;
        }
        for (int i = 0; trunk == null && i < contendedCount; i++) {
            if (claims.members(contended[i]) == members) {
                trunk = new Trunk(contended[i], this, claims);
                contended[i] = contended[--contendedCount];
                disturbed = members;
            }
        }
        return trunk;
    }

    void setBranchLevel(Flow flow, double level) {
        if (trunk != null) {
            trunk.changeLevel(flow, level - flow.branchLevel);
        }
        flow.branchLevel = level;
    }

    /** The members that end by that time. */
    int endingBy(double time) {
        int ending = 0;
        for (int rest = members; rest != 0; rest &= rest - 1) {
            ending |= rest & -rest & ~Bits.allIfLess(time, first(rest).endTime);
        }
        return ending;
    }

    /** Lets some members go, and returns their flows as a chain. */
    @Nullable
    Flow remove(int leaving) {
        boolean all = leaving == members;
        int relieved = 0;
        Flow chain = null;
        for (int rest = leaving; rest != 0; rest &= rest - 1) {
            Flow flow = first(rest);
            if (all) {
                clearLinks(flow);
            } else {
                relieved |= leaveLinks(flow, rest & -rest);
            }
            flows[Integer.numberOfTrailingZeros(rest)] = null;
            flow.next = chain;
            chain = flow;
        }
        members &= ~leaving;
        fresh &= members;
        disturbed &= members;
        if (all) {
            contendedCount = 0;
            trunk = null;
        } else if (relieved != 0) {
            contendedCount = keepContended();
        }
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

    /** Or -1. */
    int trunkLink() {
        return trunk == null ? -1 : trunk.link;
    }

    private void clearLinks(Flow flow) {
        for (int i = 0; i < flow.hopCount; i++) {
            claims.clear(flow.resource(i));
        }
    }

    /** Returns the members of the contended branches that it leaves. */
    private int leaveLinks(Flow flow, int member) {
        int relieved = 0;
        int trunkLink = trunkLink();
        for (int i = 0; i < flow.hopCount; i++) {
            int link = flow.resource(i);
            int users = claims.members(link);
            relieved |= users & -claims.contention(link) & Bits.allIfAny(link ^ trunkLink);
            if (users == member) {
                claims.clear(link);
            } else if (claims.remove(link, member, flow.load(i), flow.capLevel)) {
                claims.setLoad(link, loadOn(link, users ^ member));
            }
        }
        if (trunk != null) {
            trunk.remove(flow);
        }
        disturbed |= relieved;
        return relieved;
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
