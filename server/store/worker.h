/* The store's thread: runs whatever has queued up as one transaction, and copes when that fails.
 *
 * If one request is at fault, the batch runs again without it. If the disk is, the requests that
 * cannot wait are tried one by one, and those that can (a match's updates and its result) join a
 * backlog of bounded size, which is tried again every second until it goes through. */
#pragma once

/* Takes a `struct store`, and returns once that is closing and its queue is empty. */
void worker_run(void *context);
