#include "sim/trend.h"

#include <stdlib.h>

static void double_spacing(struct trend *trend)
{
    trend->count = (trend->count + 1) / 2;
    for (size_t i = 1; i < trend->count; i++)
        trend->points[i] = trend->points[2 * i];
    trend->shift++;
}

static struct trend_point *append(struct trend *trend)
{
    trend->points =
        memory_reserve(trend->points, &trend->capacity, trend->count + 1, sizeof *trend->points);
    trend->points[trend->count] = (struct trend_point){0};
    return &trend->points[trend->count++];
}

struct trend_point *trend_point_at(struct trend *trend, int64_t turn)
{
    if (turn != (int64_t)trend->count << trend->shift)
        return NULL;
    if (trend->count == TREND_POINTS_MAX)
        double_spacing(trend);
    return append(trend);
}

void trend_add_run(struct trend *trend, const struct trend *run)
{
    while (trend->shift < run->shift)
        double_spacing(trend);
    size_t stride = (size_t)1 << (trend->shift - run->shift);
    for (size_t i = 0; i * stride < run->count; i++) {
        struct trend_point *point = i < trend->count ? &trend->points[i] : append(trend);
        const struct moments *columns = run->points[i * stride].columns;
        for (int column = 0; column < SCHEMA_COLUMNS_MAX; column++) {
            if (columns[column].count > 0)
                moments_add(&point->columns[column], columns[column].mean);
        }
    }
}

void trend_free(struct trend *trend)
{
    free(trend->points);
    *trend = (struct trend){0};
}
