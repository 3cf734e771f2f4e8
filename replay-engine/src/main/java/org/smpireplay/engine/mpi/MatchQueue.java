package org.smpireplay.engine.mpi;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayDeque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The unmatched sends to a rank, or its unmatched receives, oldest first. A short queue is searched from the front. A
 * long one also has an index by envelope, so that a search without a wildcard takes constant time. Invariant: the index,
 * if there is one, holds every post, in order within each bucket; those with wildcards share one bucket.
 */
final class MatchQueue {
    private static final int LONGEST_UNINDEXED = 24;
    private static final long WILDCARDS = 0;

    private @Nullable Post oldest;
    private @Nullable Post newest;
    private int size;
    private int arrivals;
    private @Nullable Long2ObjectOpenHashMap<ArrayDeque<Post>> index;

    void add(Post post) {
        post.queued = true;
        post.arrivalOrder = arrivals++;
        post.earlier = newest;
        if (newest == null) {
            oldest = post;
        } else {
            newest.later = post;
        }
        newest = post;
        size++;
        if (index != null) {
            file(index, post);
        }
    }

    /** The oldest post that matches, or null. */
    @Nullable
    Post find(Post wanted) {
        int looksLeft = index == null ? LONGEST_UNINDEXED : 1;
        for (Post post = oldest; post != null; post = post.later) {
            if (post.matches(wanted)) {
                return post;
            }
            if (--looksLeft == 0 && !wanted.hasWildcard()) {
                return findIndexed(wanted);
            }
        }
        return null;
    }

    void remove(Post post) {
        if (post.earlier == null) {
            oldest = post.later;
        } else {
            post.earlier.later = post.later;
        }
        if (post.later == null) {
            newest = post.earlier;
        } else {
            post.later.earlier = post.earlier;
        }
        post.earlier = post.later = null;
        post.queued = false;
        if (--size == 0) {
            index = null;
        } else if (index != null) {
            unfile(index, post);
        }
    }

    void addAllTo(List<Post> posts) {
        for (Post post = oldest; post != null; post = post.later) {
            posts.add(post);
        }
    }

    private @Nullable Post findIndexed(Post wanted) {
        if (index == null) {
            index = new Long2ObjectOpenHashMap<>(size);
            for (Post post = oldest; post != null; post = post.later) {
                file(index, post);
            }
        }
        Post exact = firstMatch(index.get(keyOf(wanted)), wanted);
        Post wild = firstMatch(index.get(WILDCARDS), wanted);
        return exact == null || (wild != null && wild.arrivalOrder - exact.arrivalOrder < 0) ? wild : exact;
    }

    private static @Nullable Post firstMatch(@Nullable ArrayDeque<Post> bucket, Post wanted) {
        if (bucket != null) {
            for (Post post : bucket) {
                if (post.matches(wanted)) {
                    return post;
                }
            }
        }
        return null;
    }

    private static void file(Long2ObjectOpenHashMap<ArrayDeque<Post>> index, Post post) {
        index.computeIfAbsent(keyOf(post), key -> new ArrayDeque<>(1)).add(post);
    }

    private static void unfile(Long2ObjectOpenHashMap<ArrayDeque<Post>> index, Post post) {
        ArrayDeque<Post> bucket = index.get(keyOf(post));
        bucket.removeFirstOccurrence(post);
        if (bucket.isEmpty()) {
            index.remove(keyOf(post));
        }
    }

    /** Different envelopes may share a key, which only costs a look. */
    private static long keyOf(Post post) {
        return post.hasWildcard() ? WILDCARDS : ((long) post.tag << 32 | post.source) + 1 + ((long) post.context << 24);
    }
}
