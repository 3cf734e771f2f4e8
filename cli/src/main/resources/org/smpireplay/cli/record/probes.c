/* Probes, plain and matched. */
#include "bursts.h"
#include "communicators.h"
#include "wrap.h"

/* The message is NULL unless the probe is a matched one. */
static void write_probe(int source, int tag, MPI_Comm comm, const MPI_Message *message, const MPI_Status *status,
                        const char *flag) {
  if (source == MPI_PROC_NULL) return;
  const struct handle *team = team_for_message(comm, NULL);
  if (!team) return;
  begin_call_line();
  put_source(team, source, status);
  put_tag(tag, status);
  put_text(flag);
  if (message) {
    put_text(" msg=");
    put_text(handle_add(MESSAGE, KEY(*message))->name);
  }
  end_line(team, NULL);
}

static void write_poll(int source, int tag, MPI_Comm comm, bool found, const MPI_Message *message,
                       const MPI_Status *status) {
  uintptr_t target = KEY(comm) + ((uintptr_t)source << 16) + (uintptr_t)tag;
  if (found) {
    burst_poll_succeeded(target);
    write_probe(source, tag, comm, message, status, message ? "" : " done");
  } else {
    call_polled_in_vain("iprobe", target);
  }
}

#define MATCHED (MPI_Message *, message)
#define WRAP_PROBE(name, results, statement) \
  WRAP_AROUND(name, (int, source)(int, tag) COMM results STATUS, NEED_STATUS, ON_SUCCESS(statement))

WRAP_PROBE(Probe, , write_probe(source, tag, comm, NULL, status, ""))
WRAP_PROBE(Mprobe, MATCHED, write_probe(source, tag, comm, message, status, ""))
WRAP_PROBE(Iprobe, FLAG, write_poll(source, tag, comm, *flag, NULL, status))
WRAP_PROBE(Improbe, FLAG MATCHED, write_poll(source, tag, comm, *flag, message, status))
