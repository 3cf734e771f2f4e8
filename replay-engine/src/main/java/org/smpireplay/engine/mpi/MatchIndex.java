package org.smpireplay.engine.mpi;

import static org.smpireplay.trace.Event.ANY;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the oldest match in a long {@link MatchQueue} in constant time. There is a table for each way of searching: by
 * source and tag, by one of them, or by neither. Invariant: a table, which is made when it is first needed, holds every
 * post of the queue, oldest first within each bucket.
 */
final class MatchIndex {
    private final List<Table> tables = new ArrayList<>(1);

    private static final class Table {
        final boolean anySource;
        final boolean anyTag;
        private final Long2ObjectOpenHashMap<Collection<Post>> buckets = new Long2ObjectOpenHashMap<>();
        private int wildcardPosts;

        Table(boolean anySource, boolean anyTag) {
            this.anySource = anySource;
            this.anyTag = anyTag;
        }

        void add(Post post) {
            long key = keyOf(post.context, post.source, post.tag);
            Collection<Post> bucket = buckets.get(key);
            if (bucket == null) {
                // Posts with one envelope leave in order; those with several may leave from the middle.
                bucket = anySource || anyTag ? new LinkedHashSet<>(2) : new ArrayDeque<>(1);
                buckets.put(key, bucket);
            }
            bucket.add(post);
            wildcardPosts += post.hasWildcard() ? 1 : 0;
        }

        void remove(Post post) {
            long key = keyOf(post.context, post.source, post.tag);
            Collection<Post> bucket = buckets.get(key);
            bucket.remove(post);
            if (bucket.isEmpty()) {
                buckets.remove(key);
            }
            wildcardPosts -= post.hasWildcard() ? 1 : 0;
        }

        @Nullable
        Post find(Post wanted) {
            Post found = first(wanted, wanted.source, wanted.tag);
            if (wildcardPosts > 0) {
                found = older(found, first(wanted, ANY, wanted.tag));
                found = older(found, first(wanted, wanted.source, ANY));
                found = older(found, first(wanted, ANY, ANY));
            }
            return found;
        }

        private @Nullable Post first(Post wanted, int source, int tag) {
            Collection<Post> bucket = buckets.get(keyOf(wanted.context, source, tag));
            if (bucket != null) {
                for (Post post : bucket) {
                    if (post.matches(wanted)) {
                        return post;
                    }
                }
            }
            return null;
        }

        /** Different envelopes may share a key, which only costs a look. */
        private long keyOf(int context, int source, int tag) {
            return ((long) (anyTag ? ANY : tag) << Integer.SIZE) + (anySource ? ANY : source) + ((long) context << 24);
        }
    }

    void add(Post post) {
        for (Table table : tables) {
            table.add(post);
        }
    }

    void remove(Post post) {
        for (Table table : tables) {
            table.remove(post);
        }
    }

    /** The oldest match in the queue that starts with the given post, or null. */
    @Nullable
    Post find(Post wanted, @Nullable Post oldest) {
        boolean anySource = wanted.source == ANY;
        boolean anyTag = wanted.tag == ANY;
        for (Table table : tables) {
            if (table.anySource == anySource && table.anyTag == anyTag) {
                return table.find(wanted);
            }
        }
        Table table = new Table(anySource, anyTag);
        for (Post post = oldest; post != null; post = post.later) {
            table.add(post);
        }
        tables.add(table);
        return table.find(wanted);
    }

    private static @Nullable Post older(@Nullable Post one, @Nullable Post other) {
        return one == null || (other != null && other.arrivalOrder - one.arrivalOrder < 0) ? other : one;
    }
}
