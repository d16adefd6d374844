/* Draws a text as a QR code, which libqrencode makes. */
#pragma once

#include "tui/term/draw.h"

/* Draws the code at the top left of `area`, and takes its columns off the area. Returns false, and
 * draws nothing, if it does not fit. */
bool qr_code_draw(struct area *area, const char *text);
