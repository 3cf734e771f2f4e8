/* Bound by bandwidth: smooths the rows of a matrix and transposes it, again and again. On 2 ranks, each alltoall swaps
 * blocks of 288 KiB. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 384, STEPS = 1200 };

/* Block p of the result holds the columns that rank p gets. */
static void smooth_and_pack(const double *rows, double *blocks, int share) {
    for (int i = 0; i < share; i++) {
        const double *row = rows + i * SIDE;
        for (int start = 0; start < SIDE; start += share) {
            double *to = blocks + (start + i) * share;
            for (int j = 0; j < share; j++) to[j] = (row[start + j] + row[start + share - 1 - j]) / 2;
        }
    }
}

static void unpack(const double *blocks, double *rows, int share) {
    for (int i = 0; i < share; i++) {
        for (int j = 0; j < SIDE; j++) rows[i * SIDE + j] = blocks[j * share + i];
    }
}

int main(int argc, char **argv) {
    int rank, ranks;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    int share = SIDE / ranks, count = share * SIDE;
    double *rows = malloc(3 * count * sizeof *rows), *out = rows + count, *in = out + count;
    for (int i = 0; i < count; i++) rows[i] = rank + i % 7;
    for (int step = 0; step < STEPS; step++) {
        smooth_and_pack(rows, out, share);
        MPI_Alltoall(out, share * share, MPI_DOUBLE, in, share * share, MPI_DOUBLE, MPI_COMM_WORLD);
        unpack(in, rows, share);
    }
    if (rank == 0) printf("corner %g\n", rows[0]);
    free(rows);
    return MPI_Finalize();
}
