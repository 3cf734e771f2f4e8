package org.smpireplay.engine.collective;

import java.util.EnumMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.smpireplay.engine.collective.algorithm.Algorithm;
import org.smpireplay.engine.collective.algorithm.Call;
import org.smpireplay.engine.collective.algorithm.Context;
import org.smpireplay.engine.collective.algorithm.Nodes;
import org.smpireplay.engine.collective.algorithm.Operation;
import org.smpireplay.engine.collective.selection.Rule;
import org.smpireplay.platform.Placement;
import org.smpireplay.trace.group.Group;

/** Applies a {@link Choice} in one replay. It works out an operation's rules and a group's hosts on first use. */
final class Chooser implements Context {
    private final Choice choice;
    private final Placement placement;
    private final Map<Operation, List<Rule>> rulesByOperation = new EnumMap<>(Operation.class);
    private final IdentityHashMap<Group, Nodes> nodesByGroup = new IdentityHashMap<>();

    Chooser(Choice choice, Placement placement) {
        this.choice = choice;
        this.placement = placement;
    }

    /** The first rule that matches. */
    Rule rule(Operation operation, Call call) {
        List<Rule> rules = rulesByOperation.get(operation);
        if (rules == null) {
            rules = choice.rules(operation);
            rulesByOperation.put(operation, rules);
        }
        int index = 0;
        while (!rules.get(index).matches(call)) {
            index++;
        }
        return rules.get(index);
    }

    @Override
    public Algorithm choose(Operation operation, Call call) {
        return rule(operation, call).algorithm().ableTo(call);
    }

    @Override
    public Nodes nodes(Group group) {
        Nodes nodes = nodesByGroup.get(group);
        if (nodes == null) {
            nodes = new Nodes(group, placement);
            nodesByGroup.put(group, nodes);
        }
        return nodes;
    }
}
