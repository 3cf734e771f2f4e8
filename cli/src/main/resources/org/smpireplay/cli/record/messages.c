/* Sends and receives. */
#include "communicators.h"
#include "datatypes.h"
#include "wrap.h"

struct message {
  int peer, tag;
  Count count;
  MPI_Datatype type;
};

/* The status is that of a blocking receive, or NULL. Returns the new request, if there is one. */
static struct handle *write_message(struct message message, MPI_Comm comm, const MPI_Status *status,
                                    const MPI_Request *request) {
  const struct handle *team = team_for_message(comm, request);
  if (!team) return request ? handle_find_request(KEY(*request), request) : NULL;
  const char *type_name = datatype_name(message.type);
  begin_call_line();
  put_source(team, message.peer, status);
  put_data(message.count, type_name);
  put_tag(message.tag, status);
  struct handle *added = end_line(team, request);
  if (added) {
    added->traits.is_wildcard =
        message.peer == MPI_ANY_SOURCE || (message.tag == MPI_ANY_TAG && message.peer != MPI_PROC_NULL);
    added->traits.peer_offset = team->traits.peer_offset;
  }
  return added;
}

static void make_persistent(struct handle *request) { request->traits.is_active = false; }

static void write_exchange(struct message sent, struct message received, MPI_Comm comm, const MPI_Status *status) {
  const struct handle *team = team_for_message(comm, NULL);
  if (!team) return;
  const char *sent_type = datatype_name(sent.type), *received_type = datatype_name(received.type);
  int received_tag = received.peer == MPI_PROC_NULL ? sent.tag : status->MPI_TAG;
  begin_line("sendrecv");
  put_peer(team, sent.peer);
  put_data(sent.count, sent_type);
  put_peer(team, received.peer == MPI_ANY_SOURCE ? status->MPI_SOURCE : received.peer);
  put_data(received.count, received_type);
  put_tag(sent.tag, NULL);
  if (received_tag != sent.tag) put_number(" recvtag=", received_tag);
  end_line(team, NULL);
}

static void write_matched_receive(MPI_Message matched, Count count, MPI_Datatype type, const MPI_Request *request) {
  struct handle *probed = handle_find(MESSAGE, KEY(matched));
  if (!probed && matched != MPI_MESSAGE_NO_PROC) {
    write_unmodelled_communication(UNKNOWN_COMMUNICATOR, request);
    return;
  }
  const char *type_name = datatype_name(type);
  if (probed) {
    begin_call_line();
    put_word(probed->name);
    handle_release(probed);
  } else {
    begin_line(request ? "irecv null" : "recv null");
  }
  put_data(count, type_name);
  end_line(NULL, request);
}

#define ENVELOPE DATA(int, peer)(int, tag) COMM
#define THIS_MESSAGE ((struct message){peer, tag, count, type})

#define WRAP_SENDS(blocking, non_blocking)                                                                   \
  WRAP_COUNTED(blocking, (const void *, out) ENVELOPE, write_message(THIS_MESSAGE, comm, NULL, NULL))         \
  WRAP_COUNTED(non_blocking, (const void *, out) ENVELOPE NEW_REQUEST,                                        \
               write_message(THIS_MESSAGE, comm, NULL, request))                                              \
  WRAP_COUNTED(blocking##_init, (const void *, out) ENVELOPE NEW_REQUEST,                                     \
               make_persistent(write_message(THIS_MESSAGE, comm, NULL, request)))

WRAP_SENDS(Send, Isend)
WRAP_SENDS(Ssend, Issend)
WRAP_SENDS(Bsend, Ibsend)
WRAP_SENDS(Rsend, Irsend)

WRAP_COUNTED_AROUND(Recv, (void *, in) ENVELOPE STATUS, NEED_STATUS,
                    ON_SUCCESS(write_message(THIS_MESSAGE, comm, status, NULL)))
WRAP_COUNTED(Irecv, (void *, in) ENVELOPE NEW_REQUEST, write_message(THIS_MESSAGE, comm, NULL, request))
WRAP_COUNTED(Recv_init, (void *, in) ENVELOPE NEW_REQUEST,
             make_persistent(write_message(THIS_MESSAGE, comm, NULL, request)))

#define DESTINATION (int, destination)(int, out_tag)
#define SOURCE (int, source)(int, in_tag)

WRAP_COUNTED_AROUND(Sendrecv, SENT DESTINATION RECEIVED SOURCE COMM STATUS, NEED_STATUS,
                    ON_SUCCESS(write_exchange((struct message){destination, out_tag, out_count, out_type},
                                              (struct message){source, in_tag, in_count, in_type}, comm, status)))
WRAP_COUNTED_AROUND(Sendrecv_replace, (void *, both) DATA DESTINATION SOURCE COMM STATUS, NEED_STATUS,
                    ON_SUCCESS(write_exchange((struct message){destination, out_tag, count, type},
                                              (struct message){source, in_tag, count, type}, comm, status)))

#define KEEP_MESSAGE MPI_Message matched = message ? *message : MPI_MESSAGE_NULL

WRAP_COUNTED_AROUND(Mrecv, (void *, in) DATA(MPI_Message *, message) STATUS, KEEP_MESSAGE,
                    ON_SUCCESS(write_matched_receive(matched, count, type, NULL)))
WRAP_COUNTED_AROUND(Imrecv, (void *, in) DATA(MPI_Message *, message) NEW_REQUEST, KEEP_MESSAGE,
                    ON_SUCCESS(write_matched_receive(matched, count, type, request)))
