package org.smpireplay.trace.datatype;

import static java.lang.Math.addExact;
import static java.lang.Math.multiplyExact;

import java.util.List;
import java.util.Locale;

/** The ways to derive a datatype. Each takes MPI's numeric arguments in MPI's order, then its old types. */
public enum Constructor {
    CONTIGUOUS(Parameter.COUNT),
    VECTOR(Parameter.COUNT, Parameter.LENGTH, Parameter.STRIDE),
    HVECTOR(Parameter.COUNT, Parameter.LENGTH, Parameter.STRIDE),
    INDEXED(Parameter.LENGTHS, Parameter.DISPLACEMENTS),
    HINDEXED(Parameter.LENGTHS, Parameter.DISPLACEMENTS),
    INDEXED_BLOCK(Parameter.LENGTH, Parameter.DISPLACEMENTS),
    HINDEXED_BLOCK(Parameter.LENGTH, Parameter.DISPLACEMENTS),
    /** Has one old type for each block. */
    STRUCT(Parameter.LENGTHS, Parameter.DISPLACEMENTS),
    /** In C's order; reverse the lists for Fortran's. */
    SUBARRAY(Parameter.SIZES, Parameter.SUBSIZES, Parameter.STARTS),
    RESIZED(Parameter.LOWER_BOUND, Parameter.EXTENT),
    DUP(),
    /** A type whose construction is unknown. It has no old type. */
    OPAQUE(Parameter.SIZE, Parameter.EXTENT, Parameter.BLOCKS);

    /** A numeric argument. One that is no list is an array of one number. */
    public enum Parameter {
        COUNT,
        LENGTH,
        STRIDE,
        LOWER_BOUND,
        EXTENT,
        SIZE,
        BLOCKS,
        LENGTHS,
        DISPLACEMENTS,
        SIZES,
        SUBSIZES,
        STARTS;

        public boolean isList() {
            return compareTo(LENGTHS) >= 0;
        }

        public boolean mayBeNegative() {
            return this == STRIDE || this == LOWER_BOUND || this == EXTENT || this == DISPLACEMENTS;
        }
    }

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable
    private final List<Parameter> parameters;

    Constructor(Parameter... parameters) {
        this.parameters = List.of(parameters);
    }

    public List<Parameter> parameters() {
        return parameters;
    }

    /** MPI's name without its prefix, such as {@code type_vector}. */
    public String label() {
        return "type_" + name().toLowerCase(Locale.ROOT);
    }

    Layout layout(long[][] arguments, List<Datatype> oldTypes) {
        Layout old = oldTypes.isEmpty() ? Layout.EMPTY : oldTypes.get(0).layout();
        return switch (this) {
            case CONTIGUOUS -> old.consecutive(arguments[0][0]);
            case VECTOR, HVECTOR ->
                old.consecutive(arguments[1][0]).repeated(arguments[0][0], toBytes(arguments[2][0], old));
            case INDEXED, HINDEXED, INDEXED_BLOCK, HINDEXED_BLOCK -> blocks(arguments[0], arguments[1], oldTypes);
            case STRUCT -> blocks(arguments[0], arguments[1], oldTypes).padded();
            case SUBARRAY -> subarray(arguments[0], arguments[1], arguments[2], old);
            case RESIZED -> old.resizedTo(arguments[0][0], arguments[1][0]);
            case DUP -> old;
            case OPAQUE -> Layout.opaque(arguments[0][0], arguments[1][0], arguments[2][0]);
        };
    }

    Signature signature(long[][] arguments, List<Datatype> oldTypes, long sizeBytes) {
        if (sizeBytes == 0 || this == OPAQUE) {
            return sizeBytes == 0 ? Signature.EMPTY : Signature.UNTYPED;
        }
        if (this != STRUCT) {
            Datatype old = oldTypes.get(0);
            return Signature.of(old).repeated(sizeBytes / old.sizeBytes());
        }
        Signature all = Signature.EMPTY;
        for (int block = 0; block < oldTypes.size(); block++) {
            all = all.followedBy(Signature.of(oldTypes.get(block)).repeated(arguments[0][block]));
        }
        return all;
    }

    private long toBytes(long distance, Layout old) {
        boolean inExtents = this == VECTOR || this == INDEXED || this == INDEXED_BLOCK;
        return inExtents ? multiplyExact(distance, old.extentBytes()) : distance;
    }

    private Layout blocks(long[] lengths, long[] displacements, List<Datatype> oldTypes) {
        boolean oneLength = !parameters.get(0).isList();
        if ((!oneLength && lengths.length != displacements.length)
                || (this == STRUCT && oldTypes.size() != lengths.length)) {
            throw new IllegalArgumentException("its lists differ in length");
        }
        Layout all = Layout.EMPTY;
        for (int block = 0; block < displacements.length; block++) {
            Layout old = oldTypes.get(this == STRUCT ? block : 0).layout();
            Layout run = old.consecutive(lengths[oneLength ? 0 : block]);
            all = all.followedBy(run.shifted(toBytes(displacements[block], old)));
        }
        return all;
    }

    private static Layout subarray(long[] sizes, long[] subsizes, long[] starts, Layout old) {
        if (subsizes.length != sizes.length || starts.length != sizes.length) {
            throw new IllegalArgumentException("its lists differ in length");
        }
        Layout all = old;
        long strideBytes = old.extentBytes();
        for (int dimension = sizes.length - 1; dimension >= 0; dimension--) {
            if (addExact(starts[dimension], subsizes[dimension]) > sizes[dimension]) {
                throw new IllegalArgumentException("the subarray reaches outside the array");
            }
            all = all.repeated(subsizes[dimension], strideBytes).shifted(multiplyExact(starts[dimension], strideBytes));
            strideBytes = multiplyExact(strideBytes, sizes[dimension]);
        }
        return all.resizedTo(0, strideBytes);
    }
}
