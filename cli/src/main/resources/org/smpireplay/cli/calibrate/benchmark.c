/*
 * Measures what a calibration needs between two ranks, and prints it as a table.
 *
 * Each figure is the median of several rounds, and each round visits every size, so a disturbance spoils a little of
 * every figure and all of none. A rank always sends what it last received: the data is then fresh in its cache, as a
 * program's is, and not a constant that both sides have cached.
 */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_BYTES = 4 << 20, MAX_SIZES = 64, ROUNDS = 9, FEWEST_REPEATS = 4, LIMIT_TRIALS = 3 };
enum { DATA, SIGNAL };

static const double BATCH_SECONDS = 1.5e-3;

struct pair {
    int rank, peer;
    char *out, *in;
    double clock_seconds; /* What reading the clock adds to an interval. */
};

struct batch {
    int bytes, repeats;
    double one_way_seconds;
};

static void send_data(struct pair *p, int bytes) { MPI_Send(p->out, bytes, MPI_BYTE, p->peer, DATA, MPI_COMM_WORLD); }

static void receive_data(struct pair *p, int bytes) {
    MPI_Recv(p->out, bytes, MPI_BYTE, p->peer, DATA, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

static void spin(double seconds) {
    for (double end = MPI_Wtime() + seconds; MPI_Wtime() < end;) {
    }
}

static double from_rank_0(double value) {
    MPI_Bcast(&value, 1, MPI_DOUBLE, 0, MPI_COMM_WORLD);
    return value;
}

/* Each of these runs one repeat, and returns the time that counts on rank 0, or 0 if all of it does. */

static double ping_pong(struct pair *p, struct batch b) {
    if (p->rank == 0) send_data(p, b.bytes);
    receive_data(p, b.bytes);
    if (p->rank == 1) send_data(p, b.bytes);
    return 0;
}

static double time_in_send(struct pair *p, struct batch b) {
    if (p->rank == 1) return ping_pong(p, b);
    double start = MPI_Wtime();
    send_data(p, b.bytes);
    double seconds = MPI_Wtime() - start;
    receive_data(p, b.bytes);
    return seconds;
}

static double time_in_isend(struct pair *p, struct batch b) {
    if (p->rank == 1) return ping_pong(p, b);
    MPI_Request request;
    double start = MPI_Wtime();
    MPI_Isend(p->out, b.bytes, MPI_BYTE, p->peer, DATA, MPI_COMM_WORLD, &request);
    double seconds = MPI_Wtime() - start;
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    receive_data(p, b.bytes);
    return seconds;
}

/* The answer has had time to arrive, so the call does no waiting. */
static double time_in_receive(struct pair *p, struct batch b) {
    if (p->rank == 1) return ping_pong(p, b);
    send_data(p, b.bytes);
    spin(3 * b.one_way_seconds);
    double start = MPI_Wtime();
    receive_data(p, b.bytes);
    return MPI_Wtime() - start;
}

static double exchange(struct pair *p, struct batch b) {
    MPI_Sendrecv(p->out, b.bytes, MPI_BYTE, p->peer, DATA, p->in, b.bytes, MPI_BYTE, p->peer, DATA, MPI_COMM_WORLD,
                 MPI_STATUS_IGNORE);
    char *received = p->in;
    p->in = p->out;
    p->out = received;
    return 0;
}

static const struct column {
    const char *heading;
    double (*repeat)(struct pair *, struct batch);
    int messages_in_turn;
} COLUMNS[] = {
    {"one-way", ping_pong, 2},       {"send", time_in_send, 1}, {"isend", time_in_isend, 1},
    {"receive", time_in_receive, 1}, {"exchange", exchange, 1},
};

enum { COLUMN_COUNT = sizeof COLUMNS / sizeof *COLUMNS };

static double measure(struct pair *p, const struct column *column, struct batch b) {
    for (int i = 0; i < 2; i++) column->repeat(p, b);
    double inside = 0, start = MPI_Wtime();
    for (int i = 0; i < b.repeats; i++) inside += column->repeat(p, b);
    double seconds = inside > 0 ? inside / b.repeats - p->clock_seconds : (MPI_Wtime() - start) / b.repeats;
    return seconds > 0 ? seconds / column->messages_in_turn : 0;
}

static struct batch plan(struct pair *p, int bytes) {
    struct batch b = {bytes, FEWEST_REPEATS, 1e9};
    for (int i = 0; i < 3; i++) {
        double seconds = from_rank_0(measure(p, &COLUMNS[0], b));
        if (seconds < b.one_way_seconds) b.one_way_seconds = seconds;
    }
    b.repeats += (int)(BATCH_SECONDS / (2 * b.one_way_seconds + 1e-7));
    return b;
}

/* Whether a send ends before its receive is posted. The receiver keeps MPI running meanwhile. */
static int is_eager(struct pair *p, int bytes) {
    double delay = 1e-3 + 8 * plan(p, bytes).one_way_seconds;
    int early = 0;
    for (int trial = 0; trial < LIMIT_TRIALS && !early; trial++) {
        MPI_Barrier(MPI_COMM_WORLD);
        if (p->rank == 0) {
            send_data(p, bytes);
            MPI_Send(NULL, 0, MPI_BYTE, p->peer, SIGNAL, MPI_COMM_WORLD);
        } else {
            for (double end = MPI_Wtime() + delay; !early && MPI_Wtime() < end;) {
                MPI_Iprobe(p->peer, SIGNAL, MPI_COMM_WORLD, &early, MPI_STATUS_IGNORE);
            }
            receive_data(p, bytes);
            MPI_Recv(NULL, 0, MPI_BYTE, p->peer, SIGNAL, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        }
        MPI_Bcast(&early, 1, MPI_INT, 1, MPI_COMM_WORLD);
    }
    return early;
}

/* The least size that waits for its receive, or one more than the largest. */
static int find_eager_limit(struct pair *p) {
    int eager = -1, waiting = LARGEST_BYTES + 1;
    while (waiting - eager > 1) {
        int middle = eager + (waiting - eager) / 2;
        *(is_eager(p, middle) ? &eager : &waiting) = middle;
    }
    return waiting;
}

static int by_int(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

static int by_double(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Two sizes an octave, and one on each side of the limit. */
static int plan_all(struct pair *p, int limit, struct batch *batches) {
    int sizes[MAX_SIZES] = {0, limit > 0 ? limit - 1 : 0, limit <= LARGEST_BYTES ? limit : 0}, count = 3, planned = 0;
    for (int bytes = 1; bytes <= LARGEST_BYTES; bytes *= 2) {
        sizes[count++] = bytes;
        if (bytes >= 32 && bytes < LARGEST_BYTES) sizes[count++] = bytes + bytes / 2;
    }
    qsort(sizes, count, sizeof *sizes, by_int);
    for (int i = 0; i < count; i++) {
        if (i == 0 || sizes[i] != sizes[i - 1]) batches[planned++] = plan(p, sizes[i]);
    }
    return planned;
}

static double clock_cost(void) {
    enum { READINGS = 10000 };
    double start = MPI_Wtime();
    for (int i = 1; i < READINGS; i++) MPI_Wtime();
    return (MPI_Wtime() - start) / READINGS;
}

static int count_hosts(void) {
    MPI_Comm host;
    int ranks;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &host);
    MPI_Comm_size(host, &ranks);
    MPI_Comm_free(&host);
    return ranks == 2 ? 1 : 2;
}

static void run(struct pair *p) {
    static double seconds[MAX_SIZES][COLUMN_COUNT][ROUNDS];
    struct batch batches[MAX_SIZES];
    int hosts = count_hosts(), limit = find_eager_limit(p), count = plan_all(p, limit, batches);
    for (int round = 0; round < ROUNDS; round++) {
        for (int i = 0; i < count; i++) {
            for (int c = 0; c < COLUMN_COUNT; c++) seconds[i][c][round] = measure(p, &COLUMNS[c], batches[i]);
        }
    }
    if (p->rank != 0) return;
    printf("# smpi-replay-benchmark 1\n# hosts %d\n# eager-limit %d\nbytes", hosts, limit);
    for (int c = 0; c < COLUMN_COUNT; c++) printf(",%s (us)", COLUMNS[c].heading);
    for (int i = 0; i < count; i++) {
        printf("\n%d", batches[i].bytes);
        for (int c = 0; c < COLUMN_COUNT; c++) {
            qsort(seconds[i][c], ROUNDS, sizeof(double), by_double);
            printf(",%.4f", 1e6 * seconds[i][c][ROUNDS / 2]);
        }
    }
    double spreads[MAX_SIZES];
    for (int i = 0; i < count; i++) {
        const double *rounds = seconds[i][0];
        spreads[i] = (rounds[ROUNDS - 1 - ROUNDS / 4] - rounds[ROUNDS / 4]) / rounds[ROUNDS / 2];
    }
    qsort(spreads, count, sizeof *spreads, by_double);
    printf("\n# spread %.3f\n# end\n", spreads[count / 2]);
}

int main(int argc, char **argv) {
    int rank, ranks;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    if (ranks == 2) {
        static char buffers[2][LARGEST_BYTES] __attribute__((aligned(4096)));
        memset(buffers, 1, sizeof buffers);
        run(&(struct pair){rank, 1 - rank, buffers[0], buffers[1], clock_cost()});
    } else if (rank == 0) {
        fprintf(stderr, "the benchmark needs exactly 2 ranks, and was started on %d\n", ranks);
    }
    MPI_Finalize();
    return ranks == 2 ? 0 : 2;
}
