/* The operations that snapshots and diffs are made of. Only proto uses this.
 *
 * The two commonest are bare integers, so each usually takes one or two bytes:
 *     n >= 0   entity n / 4 steps in direction n % 4
 *     n <  0   with m = -1 - n: entity m / 16 is prompted (0: nobody), and may go the ways m % 16
 * Every other is an array that starts with one of these codes. */
#pragma once

enum operation {
    OPERATION_TURN,       /* turn */
    OPERATION_ADD,        /* id, kind, seat, x, y, fields... (trailing zeroes left out) */
    OPERATION_REMOVE,     /* id */
    OPERATION_PLACE,      /* id, x, y */
    OPERATION_SET,        /* id, field, value */
    OPERATION_SCORE,      /* seat, score, place */
    OPERATION_SEAT_FIELD, /* seat, field, value */
    OPERATION_CRAWL,  /* seat, length, directions... (of each new head, wrapping at the edges) */
    OPERATION_BODY,   /* seat, crawled, x, y, x, y... */
    OPERATION_INFO,   /* index, value */
    OPERATION_EVENT,  /* type, subject, object, x, y */
    OPERATION_ROW,    /* values... */
    OPERATION_RESULT, /* outcome, winner, reason */
    OPERATION_LATER_SEAT_FIELD, /* seat, field, value (from SCHEMA_FIRST_SEAT_FIELDS on) */
    OPERATION_LATER_SET,        /* id, field, value (from SCHEMA_FIRST_ENTITY_FIELDS on) */
    OPERATION_COUNT,
};

enum { STEP_DIRECTION_BITS = 2, PROMPT_LEGAL_BITS = 4 };
