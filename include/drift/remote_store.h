// drift/remote_store.h: a store that answers at once, in front of one that is far away.
//
// It loads everything once, and from then on answers from memory. Changes leave in batches, are
// tried again until they arrive, and are never dropped. The game supplies the transport and the
// time.
#ifndef DRIFT_REMOTE_STORE_H
#define DRIFT_REMOTE_STORE_H

#include "drift/storage.h"

DRIFT_BEGIN_DECLARATIONS

typedef struct drift_remote drift_remote;

typedef struct drift_store_entries {
    const drift_store_entry *entries;
    uint32_t count;
} drift_store_entries;

typedef enum drift_remote_answer {
    DRIFT_REMOTE_WAITING,
    DRIFT_REMOTE_SUCCEEDED,
    DRIFT_REMOTE_REFUSED,
} drift_remote_answer;

// There is one request at a time, and none of these may block or call back into the remote.
typedef struct drift_remote_transport {
    void *user;
    // Asks for every key and value.
    void (*begin_load)(void *user);
    // Sends changes, in which a NULL value removes its key. They last until the request is
    // answered. A refused batch is sent again, so applying one twice must do no harm.
    void (*begin_save)(void *user, drift_store_entries changes);
    // A load that succeeds fills `loaded`, which is copied at once; a refusal fills `error`. Give
    // up on a request that takes too long by refusing it.
    drift_remote_answer (*poll)(void *user, drift_store_entries *loaded, drift_error *error);
} drift_remote_transport;

typedef struct drift_remote_desc {
    const drift_allocator *allocator;
    const drift_logger *logger;
    drift_remote_transport transport;
    double quiet_spell;   // 1 s with no change, before a batch leaves
    double longest_wait;  // 10 s from its first change, after which it leaves anyway
    double first_retry;   // 1 s after a failure, doubling with each failure in a row
    double longest_retry; // 60 s
} drift_remote_desc;
drift_remote_desc drift_remote_defaults(void);

drift_remote *drift_remote_create(const drift_remote_desc *desc, drift_error *error);
// Warns of any changes that are unsaved. Stop the transport first. NULL is ignored.
void drift_remote_destroy(drift_remote *remote);

// The remote owns it. Until the load is done it takes changes, which win over what is loaded, but
// refuses to list, to clear or to get another key: "not yet" must not be taken for "there is none".
drift_store *drift_remote_store(const drift_remote *remote);

// Call it each frame, with the seconds on any clock that never goes back.
void drift_remote_update(drift_remote *remote, double now);
// Sends what has changed at the next chance, with no quiet spell and no wait to retry. Call it
// once on quitting, then update until the state is idle or the player will wait no longer.
void drift_remote_flush(drift_remote *remote);

typedef enum drift_remote_state {
    DRIFT_REMOTE_IDLE,    // loaded, and every change has arrived
    DRIFT_REMOTE_PENDING, // waiting for the load, or for a quiet spell
    DRIFT_REMOTE_SAVING,
    DRIFT_REMOTE_FAILED, // from a refusal until the next success, retries and all
} drift_remote_state;

typedef struct drift_remote_status {
    drift_remote_state state;
    bool loaded;
    uint32_t failures;   // in a row
    const char *message; // of the last of those, or ""; lasts until the next update
} drift_remote_status;
drift_remote_status drift_remote_get_status(const drift_remote *remote);

// The changes that are not known to have arrived, for a game that must quit to keep elsewhere.
// They last until the next change or update.
drift_store_entries drift_remote_unsaved(const drift_remote *remote);

DRIFT_END_DECLARATIONS
#endif
