#include "proto/codec.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>

#include "proto/message_table.h"
#include "proto/pack.h"

_Static_assert(sizeof(enum phase) == sizeof(int32_t) && sizeof(int) == sizeof(int32_t),
               "numbers in messages are 32 or 64 bits wide");

struct decoder {
    msgpack_zone zone;
};

const char *message_name(enum message_type type)
{
    return (unsigned)type < MESSAGE_TYPE_LIMIT ? message_table[type].name : NULL;
}

static void encode_value(const struct wire_field *field, const char *owner, struct bytes *out);

static void encode_fields(const struct wire_field *fields, const char *owner, struct bytes *out)
{
    for (; fields->type != WIRE_END; fields++)
        encode_value(fields, owner, out);
}

static void encode_list(const struct wire_field *list, const char *owner, struct bytes *out)
{
    const char *items = owner + list->offset;
    size_t count = wire_list_count(list, owner);
    assert(count <= (size_t)list->max);
    pack_array(out, count);
    for (size_t i = 0; i < count; i++)
        encode_value(list->inner, items + i * list->size, out);
}

static void encode_value(const struct wire_field *field, const char *owner, struct bytes *out)
{
    const void *value = owner + field->offset;
    switch (field->type) {
    case WIRE_NUMBER:
        pack_number(out, wire_number(field, owner));
        break;
    case WIRE_FLAG:
        pack_flag(out, *(const bool *)value);
        break;
    case WIRE_TEXT:
        pack_text(out, (struct slice){value, strnlen(value, field->size - 1)});
        break;
    case WIRE_RAW_TEXT:
        pack_text(out, *(const struct slice *)value);
        break;
    case WIRE_BINARY:
        pack_binary(out, *(const struct slice *)value);
        break;
    case WIRE_RECORD:
        pack_array(out, wire_field_count(field->inner));
        encode_fields(field->inner, value, out);
        break;
    case WIRE_LIST:
        encode_list(field, owner, out);
        break;
    case WIRE_OPERATIONS:
    case WIRE_END:
        abort();
    }
}

void message_encode(const struct message *message, struct bytes *out)
{
    assert(message_name(message->type));
    const struct wire_field *fields = message_table[message->type].fields;
    size_t gap = pack_later(out);
    pack_array(out, 1 + wire_field_count(fields));
    pack_number(out, message->type);
    encode_fields(fields, (const char *)message, out);
    pack_frame_length(out, gap);
}

struct decoder *decoder_new(void)
{
    struct decoder *decoder = memory_new(1, sizeof *decoder);
    if (!msgpack_zone_init(&decoder->zone, MSGPACK_ZONE_CHUNK_SIZE))
        abort();
    return decoder;
}

void decoder_free(struct decoder *decoder)
{
    if (decoder)
        msgpack_zone_destroy(&decoder->zone);
    free(decoder);
}

/* Returns the value to use for a field that was left out. */
static const msgpack_object *absent(enum wire_type type)
{
    static const msgpack_object zero = {MSGPACK_OBJECT_POSITIVE_INTEGER};
    static const msgpack_object no = {MSGPACK_OBJECT_BOOLEAN};
    static const msgpack_object no_text = {MSGPACK_OBJECT_STR, .via.str = {0, ""}};
    static const msgpack_object no_items = {MSGPACK_OBJECT_ARRAY, .via.array = {0, NULL}};
    if (type == WIRE_NUMBER)
        return &zero;
    if (type == WIRE_FLAG)
        return &no;
    return type >= WIRE_RECORD ? &no_items : &no_text;
}

static bool decode_value(const struct wire_field *field, const msgpack_object *object, char *owner,
                         struct failure *why);

static bool decode_fields(const struct wire_field *fields, const msgpack_object *objects,
                          size_t count, char *owner, struct failure *why)
{
    for (size_t i = 0; fields[i].type != WIRE_END; i++) {
        if (!decode_value(&fields[i], i < count ? &objects[i] : absent(fields[i].type), owner, why))
            return false;
    }
    return true;
}

static bool decode_list(const struct wire_field *list, const msgpack_object_array *array,
                        char *owner, struct failure *why)
{
    char *items = owner + list->offset;
    if (array->size > list->max)
        return failure_set(why, "%s can have at most %" PRId64 " items", list->name, list->max);
    memset(items, 0, (size_t)list->max * list->size);
    if (list->count_offset != ENDS_AT_EMPTY_NAME)
        *(int *)(owner + list->count_offset) = (int)array->size;
    for (size_t i = 0; i < array->size; i++) {
        if (!decode_value(list->inner, &array->ptr[i], items + i * list->size, why))
            return false;
    }
    return true;
}

static bool decode_number(const struct wire_field *field, const msgpack_object *object, void *value,
                          struct failure *why)
{
    int64_t number = 0;
    if (!unpack_number(object, field->min, field->max, &number))
        return failure_set(why, "%s must be an integer from %" PRId64 " to %" PRId64, field->name,
                           field->min, field->max);
    if (field->size == sizeof(int64_t))
        *(int64_t *)value = number;
    else
        *(int32_t *)value = (int32_t)number;
    return true;
}

static bool decode_string(const struct wire_field *field, const msgpack_object *object, void *value,
                          struct failure *why)
{
    size_t longest = field->type == WIRE_TEXT ? field->size - 1 : (size_t)field->max;
    struct slice string;
    if (!unpack_slice(object, &string) || string.size > longest)
        return failure_set(why, "%s must be a string of at most %zu bytes", field->name, longest);
    if (field->type == WIRE_TEXT)
        text_clean(value, field->size, string);
    else
        *(struct slice *)value = string;
    return true;
}

static bool decode_value(const struct wire_field *field, const msgpack_object *object, char *owner,
                         struct failure *why)
{
    void *value = owner + field->offset;
    if (field->type == WIRE_NUMBER)
        return decode_number(field, object, value, why);
    if (field->type == WIRE_FLAG) {
        if (object->type != MSGPACK_OBJECT_BOOLEAN)
            return failure_set(why, "%s must be true or false", field->name);
        *(bool *)value = object->via.boolean;
        return true;
    }
    if (field->type < WIRE_RECORD)
        return decode_string(field, object, value, why);

    if (object->type != MSGPACK_OBJECT_ARRAY)
        return failure_set(why, "%s must be an array", field->name);
    const msgpack_object_array *array = &object->via.array;
    if (field->type == WIRE_RECORD)
        return decode_fields(field->inner, array->ptr, array->size, value, why);
    if (field->type == WIRE_LIST)
        return decode_list(field, array, owner, why);
    *(const void **)value = array;
    return true;
}

bool message_decode(struct decoder *decoder, struct slice body, struct message *message,
                    struct failure *why)
{
    if (!frame_check(body, why))
        return false;
    msgpack_zone_clear(&decoder->zone);
    msgpack_object root;
    int64_t type = 0;
    if (msgpack_unpack((const char *)body.data, body.size, NULL, &decoder->zone, &root) !=
            MSGPACK_UNPACK_SUCCESS ||
        root.type != MSGPACK_OBJECT_ARRAY || root.via.array.size == 0 ||
        !unpack_number(root.via.array.ptr, 0, INT32_MAX, &type))
        return failure_set(why, "a message must be an array that starts with its type number");

    message->type = (enum message_type)type;
    const char *name = message_name(message->type);
    return !name ||
           decode_fields(message_table[type].fields, root.via.array.ptr + 1,
                         root.via.array.size - 1, (char *)message, why) ||
           failure_prefix(why, "bad %s message: ", name);
}

bool message_read(struct decoder *decoder, struct slice frame, struct message *message,
                  struct failure *why)
{
    struct slice body;
    enum frame_status status = frame_take(&frame, FRAME_TO_CLIENT_MAX, &body, why);
    if (status == FRAME_PARTIAL)
        return failure_set(why, "a frame is cut short");
    return status == FRAME_WHOLE && message_decode(decoder, body, message, why);
}

void message_copy(const struct message *message, struct decoder *decoder, struct bytes *storage,
                  struct message *copy)
{
    storage->size = 0;
    message_encode(message, storage);
    if (!message_read(decoder, bytes_slice(storage), copy, NULL))
        abort(); /* The sender put a field out of its range, which is a bug. */
}
