/* Preloaded into a real run: prints the time from the last rank's leaving MPI_Init to the last one's entering
 * MPI_Finalize, which is what a replay predicts. The ranks share a host, and so a clock. */
#include <mpi.h>
#include <stdio.h>
#include <time.h>

static double times[2];

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + 1e-9 * time.tv_nsec;
}

int MPI_Init(int *argc, char ***argv) {
    int status = PMPI_Init(argc, argv);
    times[0] = now();
    return status;
}

int MPI_Finalize(void) {
    double last[2];
    int rank;
    times[1] = now();
    PMPI_Reduce(times, last, 2, MPI_DOUBLE, MPI_MAX, 0, MPI_COMM_WORLD);
    PMPI_Comm_rank(MPI_COMM_WORLD, &rank);
    if (rank == 0) printf("runtime %.6f\n", last[1] - last[0]);
    return PMPI_Finalize();
}
