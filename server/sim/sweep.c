#include "sim/sweep.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/number.h"
#include "base/text_file.h"

bool sweep_add(struct sweep *sweep, const char *argument, struct failure *why)
{
    if (!strchr(argument, '='))
        return failure_set(
            why, "--sweep takes KEY=V1,V2, such as width=20,40 or width=10:50:10, not '%.40s'",
            argument);
    if (sweep->count == SWEEP_KEYS_MAX)
        return failure_set(why, "at most %d options can be swept", SWEEP_KEYS_MAX);
    sweep->axes[sweep->count++].argument = argument;
    return true;
}

static bool add_value(struct sweep_axis *axis, int64_t value, struct failure *why)
{
    for (int i = 0; i < axis->count; i++) {
        if (axis->values[i] != value)
            continue;
        char text[OPTION_TEXT_SIZE];
        option_text(axis->spec, value, text);
        return failure_set(why, "%s is given the value %s twice", axis->spec->name, text);
    }
    axis->values = memory_resize(axis->values, (size_t)axis->count + 1, sizeof value);
    axis->values[axis->count++] = value;
    return true;
}

/* A step has no sign, since the ends say which way to go. A whole number's is 1 if it is NULL. */
static bool parse_step(const struct option_spec *spec, const char *text, int64_t *step,
                       struct failure *why)
{
    *step = 1;
    if (spec->type == OPTION_NUMBER)
        return !text || number_parse("a range's step", text, 1, INT32_MAX, step, why);
    if (!text)
        return failure_set(why, "a range of %s needs a step, as in 0:1:0.25", spec->name);
    return number_parse_ratio("a range's step", text, step, why) &&
           (*step > 0 || failure_set(why, "a range's step must be above 0"));
}

/* Adds one value, or a range of them. It stops once there are too many for any sweep. */
static bool add_values(struct sweep_axis *axis, char *text, struct failure *why)
{
    const struct option_spec *spec = axis->spec;
    int64_t first, last, step;
    if (!option_parse(spec, strsep(&text, ":"), &first, why))
        return false;
    if (!text)
        return add_value(axis, first, why);
    if (spec->type == OPTION_SWITCH)
        return failure_set(why, "a switch has no range; write %s=on,off", spec->name);
    if (!option_parse(spec, strsep(&text, ":"), &last, why) || !parse_step(spec, text, &step, why))
        return false;
    int64_t steps = llabs(last - first) / step;
    if (steps == 0 && text)
        return failure_set(why, "a range is FIRST:LAST:STEP, such as 10:50:10, and this step is "
                                "longer than its range");
    for (int64_t i = 0; i <= steps && axis->count <= SWEEP_COMBINATIONS_MAX; i++) {
        if (!add_value(axis, first + i * (last < first ? -step : step), why))
            return false;
    }
    return true;
}

static bool is_padded_with_zero(struct slice value)
{
    return value.size > 1 && value.data[0] == '0' && isdigit(value.data[1]);
}

/* Whether the comma between two values looks like part of one number: a thousands separator as in
 * 1,000, or a decimal comma as in 0,05. */
static bool is_one_number(const struct option_spec *spec, struct slice before, struct slice after)
{
    return before.size > 0 && !is_padded_with_zero(before) && is_padded_with_zero(after) &&
           (after.size == strlen("000") || spec->type == OPTION_RATIO);
}

/* Whether the list has just dropped to a small value and goes on with three digits, as 900,1,200
 * does. Those are valid values, so this earns only a warning. */
static bool may_be_thousands(const struct sweep_axis *axis, const char *next)
{
    if (axis->count < 2 || strspn(next, "0123456789") != strlen("000"))
        return false;
    int64_t last = axis->values[axis->count - 1];
    return last > 0 && last < MIN_OF(axis->values[axis->count - 2], 100) &&
           last * 1000 < axis->spec->max;
}

static bool parse_axis(struct sweep_axis *axis, struct option_table table, char *text,
                       struct failure *warning, struct failure *why)
{
    axis->option = option_find(table, strsep(&text, "="), why);
    if (axis->option < 0)
        return false;
    const struct option_spec *spec = &table.specs[axis->option];
    axis->spec = spec;
    if (spec->type == OPTION_MAP)
        return failure_set(why, "maps cannot be swept");
    struct slice previous = {0};
    while (text && axis->count <= SWEEP_COMBINATIONS_MAX) {
        char *typed = strsep(&text, ",");
        struct slice value = blanks_trim(slice_of_text(typed));
        struct slice start = {value.data,
                              MIN_OF(value.size, strcspn((const char *)value.data, ":"))};
        if (is_one_number(spec, previous, start))
            return failure_set(why,
                               "'%.*s,%.*s' looks like one number, but commas separate the values; "
                               "write 1000 or 0.05 with no comma",
                               (int)previous.size, (const char *)previous.data, (int)start.size,
                               (const char *)start.data);
        if (previous.size > 0 && may_be_thousands(axis, typed))
            failure_set(warning,
                        "'%.*s,%.3s' counts as two values of %s; if you meant one number, "
                        "write it with no comma",
                        (int)previous.size, (const char *)previous.data, typed, spec->name);
        if (value.size > 0 && !add_values(axis, typed, why))
            return false;
        /* The pieces of a range now end in NULs, and the next comma follows the last of them. */
        const uint8_t *end = value.data + value.size, *piece = end;
        while (piece > value.data && piece[-1] != '\0')
            piece--;
        previous = (struct slice){piece, (size_t)(end - piece)};
    }
    return axis->count > 0 || failure_set(why, "list the values to try, as %s=V1,V2", spec->name);
}

bool sweep_resolve(struct sweep *sweep, struct option_table table, struct failure *why)
{
    sweep->combinations = 1;
    for (int i = 0; i < sweep->count; i++) {
        struct sweep_axis *axis = &sweep->axes[i];
        char *text = memory_copy_text(axis->argument);
        bool ok = parse_axis(axis, table, text, &sweep->warning, why);
        free(text);
        if (!ok)
            return failure_prefix(why, "--sweep: ");
        for (int j = 0; j < i; j++) {
            if (sweep->axes[j].option == axis->option)
                return failure_set(why, "%s is swept twice; list all its values in one --sweep",
                                   axis->spec->name);
        }
        sweep->combinations *= axis->count;
        if (sweep->combinations > SWEEP_COMBINATIONS_MAX)
            return failure_set(why, "a sweep has at most %d combinations", SWEEP_COMBINATIONS_MAX);
    }
    return true;
}

struct options sweep_options(const struct sweep *sweep, const struct options *base, int combination)
{
    struct options options = *base;
    for (int i = sweep->count - 1; i >= 0; i--) {
        const struct sweep_axis *axis = &sweep->axes[i];
        options.values[axis->option] = axis->values[combination % axis->count];
        combination /= axis->count;
    }
    return options;
}

void sweep_value_text(const struct sweep *sweep, int axis, int combination,
                      char text[OPTION_TEXT_SIZE])
{
    struct options options = sweep_options(sweep, &(struct options){0}, combination);
    option_text(sweep->axes[axis].spec, options.values[sweep->axes[axis].option], text);
}

void sweep_label(const struct sweep *sweep, int combination, int left_out,
                 char label[SWEEP_LABEL_SIZE])
{
    label[0] = '\0';
    for (int axis = 0; axis < sweep->count; axis++) {
        char text[OPTION_TEXT_SIZE];
        sweep_value_text(sweep, axis, combination, text);
        size_t used = strlen(label);
        if (axis != left_out)
            text_format(label + used, SWEEP_LABEL_SIZE - used, "%s%s=%s", used ? " " : "",
                        sweep->axes[axis].spec->name, text);
    }
}

void sweep_put_names(const struct sweep *sweep, struct bytes *out)
{
    for (int axis = 0; axis < sweep->count; axis++)
        bytes_printf(out, "%s,", sweep->axes[axis].spec->name);
}

void sweep_put_values(const struct sweep *sweep, int combination, struct bytes *out)
{
    for (int axis = 0; axis < sweep->count; axis++) {
        char text[OPTION_TEXT_SIZE];
        sweep_value_text(sweep, axis, combination, text);
        bytes_printf(out, "%s,", text);
    }
}

void sweep_free(struct sweep *sweep)
{
    for (int i = 0; i < sweep->count; i++)
        free(sweep->axes[i].values);
}
