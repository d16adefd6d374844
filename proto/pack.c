#include "proto/pack.h"

enum { LONGEST_HEADER = 9 };

void pack_flag(struct bytes *out, bool flag)
{
    (flag ? msgpack_pack_true : msgpack_pack_false)(&(msgpack_packer){out, pack_write});
}

void pack_text(struct bytes *out, struct slice text)
{
    msgpack_pack_str(&(msgpack_packer){out, pack_write}, text.size);
    bytes_append(out, text.data, text.size);
}

void pack_binary(struct bytes *out, struct slice data)
{
    msgpack_pack_bin(&(msgpack_packer){out, pack_write}, data.size);
    bytes_append(out, data.data, data.size);
}

size_t pack_later(struct bytes *out)
{
    bytes_append(out, "", 1);
    return out->size - 1;
}

/* Moves the header just packed at `end` into the one-byte gap, widening that if it must. */
static void move_into_gap(struct bytes *out, size_t gap, size_t end)
{
    uint8_t header[LONGEST_HEADER];
    size_t size = out->size - end;
    memcpy(header, out->data + end, size);
    if (size > 1)
        memmove(out->data + gap + size, out->data + gap + 1, end - gap - 1);
    memcpy(out->data + gap, header, size);
    out->size--;
}

void pack_frame_length(struct bytes *out, size_t gap)
{
    size_t end = out->size;
    pack_number(out, (int64_t)(end - gap - 1));
    move_into_gap(out, gap, end);
}

void pack_array_count(struct bytes *out, size_t gap, size_t count)
{
    size_t end = out->size;
    pack_array(out, count);
    move_into_gap(out, gap, end);
}

bool unpack_number(const msgpack_object *object, int64_t min, int64_t max, int64_t *number)
{
    if (object->type == MSGPACK_OBJECT_NEGATIVE_INTEGER)
        *number = object->via.i64;
    else if (object->type == MSGPACK_OBJECT_POSITIVE_INTEGER && object->via.u64 <= INT64_MAX)
        *number = (int64_t)object->via.u64;
    else
        return false;
    return *number >= min && *number <= max;
}

bool unpack_slice(const msgpack_object *object, struct slice *slice)
{
    if (object->type == MSGPACK_OBJECT_STR)
        *slice = (struct slice){(const uint8_t *)object->via.str.ptr, object->via.str.size};
    else if (object->type == MSGPACK_OBJECT_BIN)
        *slice = (struct slice){(const uint8_t *)object->via.bin.ptr, object->via.bin.size};
    else
        return false;
    return true;
}
