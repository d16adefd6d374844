/* Lengths of time in the unit of uv_hrtime. */
#pragma once

#include <stdint.h>

#define MILLISECOND_NS UINT64_C(1000000)
#define SECOND_NS (1000 * MILLISECOND_NS)
