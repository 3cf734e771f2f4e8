/* One-sided communication. */
#include "bursts.h"
#include "communicators.h"
#include "datatypes.h"
#include "wrap.h"

static void write_window(MPI_Comm comm, MPI_Win made) {
  handle_forget(WINDOW, KEY(made));
  const struct handle *team = team_for_collective(comm, NULL);
  if (!team) return;
  begin_line("win_create");
  put_word(handle_add(WINDOW, KEY(made))->name);
  end_line(team, NULL);
}

/* NULL if the window has no name, after writing the open call as unmodelled. */
static const struct handle *named_window(MPI_Win window, const MPI_Request *request) {
  const struct handle *named = handle_find(WINDOW, KEY(window));
  if (!named) write_unmodelled_communication(UNKNOWN_COMMUNICATOR, request);
  return named;
}

static void write_transfer(MPI_Win window, int target, Count count, MPI_Datatype type, const MPI_Request *request) {
  const struct handle *named = named_window(window, request);
  if (!named) return;
  const char *type_name = datatype_name(type);
  begin_call_line();
  put_word(named->name);
  put_peer(NULL, target);
  put_data(count, type_name);
  end_line(NULL, request);
}

#define WIN (MPI_Win, window)
#define NEW_WINDOW (MPI_Win *, made)
#define SHAPE (MPI_Aint, size_bytes)(Displacement, unit_bytes) INFO COMM

WRAP_COUNTED(Win_create, (void *, base) SHAPE NEW_WINDOW, write_window(comm, *made))
WRAP_COUNTED(Win_allocate, SHAPE(void *, base) NEW_WINDOW, write_window(comm, *made))
WRAP_COUNTED(Win_allocate_shared, SHAPE(void *, base) NEW_WINDOW, write_window(comm, *made))
WRAP(Win_create_dynamic, INFO COMM NEW_WINDOW, write_window(comm, *made))

/* The target's count and type give the size, since MPI_NO_OP leaves the origin's undefined. */
#define TARGET (int, target)(MPI_Aint, offset)
#define WRAP_TRANSFER(plain, with_request, list)                                     \
  WRAP_COUNTED(plain, list WIN, write_transfer(window, target, count, type, NULL)) \
  WRAP_COUNTED(with_request, list WIN NEW_REQUEST, write_transfer(window, target, count, type, request))

WRAP_TRANSFER(Put, Rput, SENT TARGET DATA)
WRAP_TRANSFER(Get, Rget, RECEIVED TARGET DATA)
WRAP_TRANSFER(Accumulate, Raccumulate, SENT TARGET DATA(MPI_Op, op))
WRAP_TRANSFER(Get_accumulate, Rget_accumulate, SENT RECEIVED TARGET DATA(MPI_Op, op))
WRAP(Fetch_and_op, (const void *, out)(void *, in)(MPI_Datatype, type) TARGET(MPI_Op, op) WIN,
     write_transfer(window, target, 1, type, NULL))
WRAP(Compare_and_swap, (const void *, out)(const void *, expected)(void *, in)(MPI_Datatype, type) TARGET WIN,
     write_transfer(window, target, 1, type, NULL))

#define WRITE_SYNCHRONISATION(trace_call, window, put_arguments) \
  const struct handle *named = named_window(window, NULL);       \
  if (named) {                                                   \
    begin_line(trace_call);                                      \
    put_word(named->name);                                       \
    put_arguments;                                               \
    end_line(NULL, NULL);                                        \
  }
#define WRAP_SYNCHRONISATION(name, list, trace_call, put_arguments) \
  WRAP(name, list WIN, WRITE_SYNCHRONISATION(trace_call, window, put_arguments))
/* Open MPI and MPICH accept MPI_PROC_NULL as a target, which makes the call do nothing. */
#define WRAP_FOR_TARGET(name, list, trace_call, flag)                                                   \
  WRAP(name, list WIN, if (target != MPI_PROC_NULL) {                                                   \
    WRITE_SYNCHRONISATION(trace_call, window, put_number(" ", target); put_text(flag))                  \
  })

WRAP_SYNCHRONISATION(Win_fence, (int, mode), "win_fence", put_text(mode & MPI_MODE_NOPRECEDE ? " noprecede" : ""))
WRAP_SYNCHRONISATION(Win_post, (MPI_Group, group)(int, mode), "win_post", put_group(group))
WRAP_SYNCHRONISATION(Win_start, (MPI_Group, group)(int, mode), "win_start", put_group(group))
WRAP_SYNCHRONISATION(Win_complete, , "win_complete", )
WRAP_SYNCHRONISATION(Win_wait, , "win_wait", )
WRAP_SYNCHRONISATION(Win_lock_all, (int, mode), "win_lock", put_word("all"))
WRAP_SYNCHRONISATION(Win_unlock_all, , "win_unlock", put_word("all"))
WRAP_SYNCHRONISATION(Win_flush_all, , "win_flush", put_word("all"))
WRAP_SYNCHRONISATION(Win_flush_local_all, , "win_flush", put_word("all"))
WRAP_FOR_TARGET(Win_lock, (int, kind)(int, target)(int, mode), "win_lock",
                kind == MPI_LOCK_EXCLUSIVE ? " exclusive" : "")
WRAP_FOR_TARGET(Win_unlock, (int, target), "win_unlock", "")
WRAP_FOR_TARGET(Win_flush, (int, target), "win_flush", "")
WRAP_FOR_TARGET(Win_flush_local, (int, target), "win_flush", "")

WRAP(Win_test, WIN FLAG, if (*flag) {
  burst_poll_succeeded(KEY(window));
  WRITE_SYNCHRONISATION("win_wait", window, )
} else call_polled_in_vain("test", KEY(window)))
WRAP_AROUND(Win_free, (MPI_Win *, window), MPI_Win freed = window ? *window : MPI_WIN_NULL,
            ON_SUCCESS(WRITE_SYNCHRONISATION("win_free", freed, handle_forget(WINDOW, KEY(freed)))))
