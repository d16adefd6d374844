/* The mean and spread of some numbers, by Welford's method. */
#pragma once

#include <math.h>
#include <stdint.h>

/* All zeroes holds no numbers. */
struct moments {
    int64_t count;
    double mean;
    double squares; /* The sum of the squared distances from the mean. */
};

/* A value, or NAN if there is none, with the ends of its confidence interval or of its spread. */
struct estimate {
    double value, low, high;
};

static inline void moments_add(struct moments *moments, double value)
{
    double from_old_mean = value - moments->mean;
    moments->mean += from_old_mean / (double)++moments->count;
    moments->squares += from_old_mean * (value - moments->mean);
}

/* The sample's standard deviation, or 0 for fewer than two numbers. */
static inline double moments_deviation(const struct moments *moments)
{
    return moments->count > 1 ? sqrt(moments->squares / (double)(moments->count - 1)) : 0;
}

/* The mean, and one standard deviation to either side. Nothing that is measured is below 0. */
static inline struct estimate moments_spread(const struct moments *moments)
{
    double mean = moments->count > 0 ? moments->mean : (double)NAN;
    double deviation = moments_deviation(moments);
    return (struct estimate){mean, fmax(mean - deviation, 0), mean + deviation};
}
