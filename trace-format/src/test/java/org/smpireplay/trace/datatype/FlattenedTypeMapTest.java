package org.smpireplay.trace.datatype;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Builds random nested types twice: as summaries, and as the plain lists by which the MPI standard defines them. */
class FlattenedTypeMapTest {
    private static final List<Predefined> BASICS =
            List.of(Predefined.CHAR, Predefined.SHORT, Predefined.INT, Predefined.DOUBLE);

    private static final List<Constructor> DECODABLE =
            List.copyOf(EnumSet.complementOf(EnumSet.of(Constructor.OPAQUE)));

    private record Entry(long start, long length) {}

    /** {@code bounds} has an entry for each innermost part with bounds of its own; {@code markers}, if resized. */
    private record Flat(List<Entry> data, List<Entry> bounds, List<Entry> markers) {
        Flat() {
            this(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        }

        long lower() {
            return lowest(markers.isEmpty() ? bounds : markers);
        }

        long extent() {
            return highest(markers.isEmpty() ? bounds : markers) - lower();
        }

        void append(Flat old, long count, long start) {
            for (long i = 0; i < count; i++) {
                long offset = start + i * old.extent();
                old.data.forEach(entry -> data.add(new Entry(entry.start + offset, entry.length)));
                old.bounds.forEach(entry -> bounds.add(new Entry(entry.start + offset, entry.length)));
                old.markers.forEach(entry -> markers.add(new Entry(entry.start + offset, entry.length)));
            }
        }

        Flat resized(long lower, long extent) {
            return new Flat(data, List.of(), List.of(new Entry(lower, extent)));
        }
    }

    private record Both(Datatype type, Flat flat) {}

    private final Random random = new Random(4);

    private static long lowest(List<Entry> entries) {
        return entries.stream().mapToLong(Entry::start).min().orElse(0);
    }

    private static long highest(List<Entry> entries) {
        return entries.stream()
                .mapToLong(entry -> entry.start + entry.length)
                .max()
                .orElse(0);
    }

    private static long blocks(Flat element, int count) {
        Flat all = new Flat();
        all.append(element, count, 0);
        long blocks = 0;
        long end = Long.MIN_VALUE;
        for (Entry entry : all.data) {
            blocks += entry.start == end ? 0 : 1;
            end = entry.start + entry.length;
        }
        return blocks;
    }

    @Test
    void summariesAgreeWithFlattenedTypeMaps() {
        for (int round = 0; round < 3000; round++) {
            Both both = randomType(1 + round % 3);
            Layout layout = both.type.layout();
            Flat flat = both.flat;
            assertThat(new long[] {
                        layout.sizeBytes(),
                        layout.lowerBound(),
                        layout.extentBytes(),
                        layout.trueLowerBound(),
                        layout.trueUpperBound(),
                        layout.blocks(1),
                        layout.blocks(3)
                    })
                    .as("round %d", round)
                    .containsExactly(
                            flat.data.stream().mapToLong(Entry::length).sum(),
                            flat.lower(),
                            flat.extent(),
                            lowest(flat.data),
                            highest(flat.data),
                            blocks(flat, 1),
                            blocks(flat, 3));
            assertThat(layout.blocks(2) <= 1).isEqualTo(blocks(flat, 3) <= 1);
        }
    }

    private Both randomType(int depth) {
        if (depth == 0) {
            Predefined basic = BASICS.get(random.nextInt(BASICS.size()));
            List<Entry> one = List.of(new Entry(0, basic.sizeBytes()));
            return new Both(basic, new Flat(one, one, List.of()));
        }
        Constructor constructor = DECODABLE.get(random.nextInt(DECODABLE.size()));
        Both old = randomType(depth - 1);
        return switch (constructor) {
            case DUP -> make(constructor, old.flat, List.of(old));
            case RESIZED -> {
                long[] bounds = {random.nextInt(-8, 9), random.nextInt(-4, 33)};
                yield make(
                        constructor,
                        old.flat.resized(bounds[0], bounds[1]),
                        List.of(old),
                        one(bounds[0]),
                        one(bounds[1]));
            }
            case SUBARRAY -> subarray(old);
            case STRUCT -> struct(List.of(old, randomType(depth - 1), randomType(0)));
            default -> blocksOfOneType(constructor, old);
        };
    }

    private Both blocksOfOneType(Constructor constructor, Both old) {
        boolean inBytes = constructor.name().startsWith("H");
        boolean regular = constructor.name().endsWith("VECTOR") || constructor == Constructor.CONTIGUOUS;
        boolean ownLengths = constructor.name().endsWith("INDEXED");
        int count = constructor == Constructor.CONTIGUOUS ? 1 : random.nextInt(4);
        long length = random.nextInt(4);
        long stride = random.nextInt(-3, 5) * (inBytes ? 4L : 1L);
        long[] lengths = new long[count];
        long[] starts = new long[count];
        Flat flat = new Flat();
        for (int block = 0; block < count; block++) {
            lengths[block] = ownLengths ? random.nextInt(3) : length;
            starts[block] = regular ? block * stride : random.nextInt(-3, 6) * (inBytes ? 4L : 1L);
            flat.append(old.flat, lengths[block], starts[block] * (inBytes ? 1 : old.flat.extent()));
        }
        if (constructor == Constructor.CONTIGUOUS) {
            return make(constructor, flat, List.of(old), one(length));
        }
        return regular
                ? make(constructor, flat, List.of(old), one(count), one(length), one(stride))
                : make(constructor, flat, List.of(old), ownLengths ? lengths : one(length), starts);
    }

    private Both struct(List<Both> members) {
        long[] lengths = random.longs(members.size(), 0, 3).toArray();
        long[] starts =
                random.longs(members.size(), -2, 8).map(start -> 4 * start).toArray();
        Flat flat = new Flat();
        for (int block = 0; block < members.size(); block++) {
            flat.append(members.get(block).flat, lengths[block], starts[block]);
        }
        long alignment = flat.data.stream().mapToLong(Entry::length).max().orElse(1);
        if (flat.markers.isEmpty() && !flat.data.isEmpty()) {
            flat.bounds.add(new Entry(flat.lower(), (flat.extent() + alignment - 1) / alignment * alignment));
        }
        return make(Constructor.STRUCT, flat, members, lengths, starts);
    }

    private Both subarray(Both old) {
        long[] subsizes = random.longs(2, 1, 3).toArray();
        long[] starts = random.longs(2, 0, 2).toArray();
        long[] sizes = {subsizes[0] + starts[0] + random.nextInt(2), subsizes[1] + starts[1] + random.nextInt(2)};
        Flat flat = new Flat();
        for (long row = starts[0]; row < starts[0] + subsizes[0]; row++) {
            flat.append(old.flat, subsizes[1], (row * sizes[1] + starts[1]) * old.flat.extent());
        }
        Flat whole = flat.resized(0, sizes[0] * sizes[1] * old.flat.extent());
        return make(Constructor.SUBARRAY, whole, List.of(old), sizes, subsizes, starts);
    }

    private static long[] one(long value) {
        return new long[] {value};
    }

    private static Both make(Constructor constructor, Flat flat, List<Both> olds, long[]... arguments) {
        return new Both(
                Derived.of(
                        "t",
                        constructor,
                        arguments,
                        olds.stream().map(Both::type).toList()),
                flat);
    }
}
