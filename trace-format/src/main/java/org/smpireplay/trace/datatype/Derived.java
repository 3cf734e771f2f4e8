package org.smpireplay.trace.datatype;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A datatype made by a {@link Constructor}. It keeps its arguments, and takes time and memory linear in them. */
public final class Derived implements Datatype {
    private static final int MAX_DEPTH = 256;

    private final String label;
    private final Constructor constructor;
    private final long[][] arguments;
    private final List<Datatype> oldTypes;
    private final Layout layout;
    private final Signature signature;
    private final int depth;
    private final int hash;

    private Derived(String label, Constructor constructor, long[][] arguments, List<Datatype> oldTypes) {
        this.label = label;
        this.constructor = constructor;
        this.arguments = arguments;
        this.oldTypes = oldTypes;
        this.layout = constructor.layout(arguments, oldTypes);
        this.signature = constructor.signature(arguments, oldTypes, layout.sizeBytes());
        int deepest = 0;
        for (Datatype old : oldTypes) {
            deepest = Math.max(deepest, old instanceof Derived derived ? derived.depth : 0);
        }
        this.depth = deepest + 1;
        this.hash = Objects.hash(label, constructor, Arrays.deepHashCode(arguments), oldTypes);
    }

    /**
     * Takes over the arrays, which follow {@link Constructor#parameters} in number, shape and sign.
     *
     * @throws IllegalArgumentException with a cause to show the user, if there can be no such type
     */
    public static Derived of(String label, Constructor constructor, long[][] arguments, List<Datatype> oldTypes) {
        try {
            Derived type = new Derived(label, constructor, arguments, List.copyOf(oldTypes));
            if (type.depth > MAX_DEPTH) {
                throw new IllegalArgumentException("it is nested more than " + MAX_DEPTH + " deep");
            }
            Math.absExact(type.layout.extentBytes());
            Math.absExact(type.layout.trueExtentBytes());
            return type;
        } catch (ArithmeticException overflow) {
            throw new IllegalArgumentException("its size or extent overflows 64 bits", overflow);
        }
    }

    /** A type of which only these figures are known. It matches any other. */
    public static Derived opaque(String label, long sizeBytes, long extentBytes, long blocks) {
        return of(label, Constructor.OPAQUE, new long[][] {{sizeBytes}, {extentBytes}, {blocks}}, List.of());
    }

    @Override
    public String label() {
        return label;
    }

    @Override
    public Layout layout() {
        return layout;
    }

    public Constructor constructor() {
        return constructor;
    }

    public long[] argument(int index) {
        return arguments[index].clone();
    }

    public List<Datatype> oldTypes() {
        return oldTypes;
    }

    Signature signature() {
        return signature;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof Derived that
                        && hash == that.hash
                        && label.equals(that.label)
                        && constructor == that.constructor
                        && Arrays.deepEquals(arguments, that.arguments)
                        && oldTypes.equals(that.oldTypes));
    }

    @Override
    public int hashCode() {
        return hash;
    }

    @Override
    public String toString() {
        return label;
    }
}
