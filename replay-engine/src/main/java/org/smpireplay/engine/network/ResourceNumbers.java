package org.smpireplay.engine.network;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/**
 * Numbers the resources as they are first used, so that the solvers' arrays hold nothing for the unused parts of a vast
 * machine. It goes by blocks, which keeps the two directions of a link side by side.
 */
final class ResourceNumbers {
    private static final int BLOCK_BITS = 3;
    private static final int PLACE_MASK = (1 << BLOCK_BITS) - 1;

    private final Int2IntOpenHashMap blocks = new Int2IntOpenHashMap();
    private final IntArrayList machinesBlocks = new IntArrayList();

    /** Takes a machine's link, or one of the {@link Domains}' resources. */
    int numberOf(int resource) {
        int block = blocks.getOrDefault(resource >> BLOCK_BITS, machinesBlocks.size());
        if (block == machinesBlocks.size()) {
            blocks.put(resource >> BLOCK_BITS, block);
            machinesBlocks.add(resource >> BLOCK_BITS);
        }
        return block << BLOCK_BITS | (resource & PLACE_MASK);
    }

    int resourceOf(int number) {
        return machinesBlocks.getInt(number >> BLOCK_BITS) << BLOCK_BITS | (number & PLACE_MASK);
    }
}
