#include "cores.h"

#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* Slurm's value looks like "8(x3),4". Its first figure is the fullest host's under the usual distributions. */
static const char *const LOCAL_RANK_COUNTS[] = {"OMPI_COMM_WORLD_LOCAL_SIZE", "MPI_LOCALNRANKS",
                                                "MV2_COMM_WORLD_LOCAL_SIZE", "PMI_LOCAL_SIZE",
                                                "SLURM_STEP_TASKS_PER_NODE"};

static int local_ranks(void) {
  for (size_t i = 0; i < sizeof LOCAL_RANK_COUNTS / sizeof *LOCAL_RANK_COUNTS; i++) {
    const char *count = getenv(LOCAL_RANK_COUNTS[i]);
    if (count) return atoi(count);
  }
  return 1;
}

/* A rank may be bound to one core, but its parent, the launcher's daemon, may use all of the job's. */
static long allowed_cores(void) {
  cpu_set_t own, parents;
  if (sched_getaffinity(0, sizeof own, &own) != 0 || sched_getaffinity(getppid(), sizeof parents, &parents) != 0) {
    return sysconf(_SC_NPROCESSORS_ONLN);
  }
  CPU_OR(&own, &own, &parents);
  return CPU_COUNT(&own);
}

/* A container may see every core and yet be allowed only a few cores' worth of time. */
static bool exceeds_quota(int ranks) {
  FILE *limits = fopen("/sys/fs/cgroup/cpu.max", "re");
  if (!limits) return false;
  long long quota_us, period_us;
  bool exceeds = fscanf(limits, "%lld %lld", &quota_us, &period_us) == 2 && ranks * period_us > quota_us;
  fclose(limits);
  return exceeds;
}

bool ranks_outnumber_cores(void) {
  int ranks = local_ranks();
  return ranks > allowed_cores() || exceeds_quota(ranks);
}
