#include "sim/text_chart.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/macros.h"

enum { COLUMNS = 64, ROWS = 7, LABEL_WIDTH = 9 };

void text_chart_add(struct text_chart *chart, double value)
{
    if (chart->count >> chart->shift == CHART_BUCKETS) {
        for (int i = 0; i < CHART_BUCKETS; i++)
            chart->sums[i] =
                i < CHART_BUCKETS / 2 ? chart->sums[2 * i] + chart->sums[2 * i + 1] : 0;
        chart->shift++;
    }
    chart->sums[chart->count++ >> chart->shift] += value;
}

static double bar_height(const struct text_chart *chart, int column)
{
    int64_t buckets = ((chart->count - 1) >> chart->shift) + 1;
    int64_t from = column * buckets / COLUMNS;
    int64_t to = MAX_OF((column + 1) * buckets / COLUMNS, from + 1);
    double sum = 0;
    for (int64_t i = from; i < to; i++)
        sum += chart->sums[i];
    return sum / (double)(MIN_OF(to << chart->shift, chart->count) - (from << chart->shift));
}

void text_chart_print(const struct text_chart *chart, const char *title, const char *unit)
{
    double bars[COLUMNS];
    double top = 1;
    for (int column = 0; column < COLUMNS; column++) {
        bars[column] = bar_height(chart, column);
        top = MAX_OF(top, bars[column]);
    }
    printf("\n%s\n", title);
    for (int row = ROWS - 1; row >= 0; row--) {
        char line[COLUMNS];
        int length = 0;
        for (int column = 0; column < COLUMNS; column++) {
            double filled = bars[column] / top * (double)ROWS - row;
            line[column] = " .:#"[(int)CLAMP(filled * 3 + 0.5, 0, 3)];
            length = line[column] == ' ' ? length : column + 1;
        }
        if (row == ROWS - 1)
            printf("%*.0f |%.*s\n", LABEL_WIDTH, top, length, line);
        else
            printf("%*s |%.*s\n", LABEL_WIDTH, row == 0 ? "0" : "", length, line);
    }
    int used = printf("%*s  %s 0", LABEL_WIDTH, "", unit);
    printf("%*" PRId64 "\n", LABEL_WIDTH + 2 + COLUMNS - used, chart->count - 1);
}
