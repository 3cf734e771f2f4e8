package org.smpireplay.engine.collective.algorithm;

import java.util.Locale;

/** A fact about a call on which all its ranks agree. Algorithms require traits, and selector tables test them. */
public enum Trait {
    POWER_OF_TWO("a number of ranks that is a power of two"),
    EVEN_RANKS("an even number of ranks"),
    COMMUTATIVE("a commutative operator"),
    ELEMENT_PER_RANK("at least as many elements as ranks"),
    EQUAL_COUNTS("the same count for every rank"),
    SHARED_HOSTS("several hosts, and several ranks on one of them"),
    BLOCKING("a blocking call");

    private final String meaning;

    Trait(String meaning) {
        this.meaning = meaning;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Words that complete "needs ...". */
    public String meaning() {
        return meaning;
    }

    public boolean holds(Call call) {
        int ranks = call.team().size();
        return switch (this) {
            case POWER_OF_TWO -> Integer.bitCount(ranks) == 1;
            case EVEN_RANKS -> ranks % 2 == 0;
            case COMMUTATIVE -> call.commutative();
            case ELEMENT_PER_RANK -> call.elements() >= ranks;
            case EQUAL_COUNTS -> call.listed() == null || call.blocks().allEqual();
            case SHARED_HOSTS -> call.nodes().areShared();
            case BLOCKING -> call.blocking();
        };
    }
}
