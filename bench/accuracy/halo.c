/* Bound by latency: Jacobi sweeps on a periodic strip, each with two halo rows of 2 KiB and a global residual. */
#include <math.h>
#include <mpi.h>
#include <stdio.h>

enum { ROWS = 48, COLUMNS = 256, SWEEPS = 12000 };

static double grids[2][ROWS + 2][COLUMNS];

static void exchange(double grid[][COLUMNS], int up, int down) {
    MPI_Request requests[4];
    MPI_Irecv(grid[0], COLUMNS, MPI_DOUBLE, up, 0, MPI_COMM_WORLD, &requests[0]);
    MPI_Irecv(grid[ROWS + 1], COLUMNS, MPI_DOUBLE, down, 1, MPI_COMM_WORLD, &requests[1]);
    MPI_Isend(grid[ROWS], COLUMNS, MPI_DOUBLE, down, 0, MPI_COMM_WORLD, &requests[2]);
    MPI_Isend(grid[1], COLUMNS, MPI_DOUBLE, up, 1, MPI_COMM_WORLD, &requests[3]);
    MPI_Waitall(4, requests, MPI_STATUSES_IGNORE);
}

static double sweep(double from[][COLUMNS], double to[][COLUMNS]) {
    double change = 0;
    for (int i = 1; i <= ROWS; i++) {
        for (int j = 1; j < COLUMNS - 1; j++) {
            to[i][j] = 1 + (from[i - 1][j] + from[i + 1][j] + from[i][j - 1] + from[i][j + 1]) / 4;
            change += fabs(to[i][j] - from[i][j]);
        }
    }
    return change;
}

int main(int argc, char **argv) {
    int rank, ranks;
    double residual = 0;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    for (int step = 0; step < SWEEPS; step++) {
        exchange(grids[step % 2], (rank + ranks - 1) % ranks, (rank + 1) % ranks);
        double change = sweep(grids[step % 2], grids[1 - step % 2]);
        MPI_Allreduce(&change, &residual, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    }
    if (rank == 0) printf("residual %g\n", residual);
    return MPI_Finalize();
}
