/* Questions and messages in a box over the current screen.
 *
 * Texts are copied. A callback's context may safely be any screen below the dialog: if that screen
 * closes, the dialog closes with it and no callback runs. */
#pragma once

#include "tui/app.h"

enum { DIALOG_CHOICES_MAX = 4 };

/* An answer is the index of a choice. Most questions begin with a yes and a no. */
enum { DIALOG_CANCELLED = -1, DIALOG_YES, DIALOG_NO };

/* Shows a message. A text of one line, such as a failure's, is made into a sentence. */
void dialog_tell(struct app *app, const char *title, const char *text);

/* Calls `yes` only if the answer is yes. */
void dialog_confirm(struct app *app, const char *title, const char *text,
                    void (*yes)(void *context), void *context);

struct question {
    const char *title, *text;
    const char *choices[DIALOG_CHOICES_MAX]; /* Each is also chosen by its first letter. */
    int selected;
    void (*answer)(void *context, int choice); /* Esc gives DIALOG_CANCELLED. */
    void *context;
};

void dialog_ask(struct app *app, const struct question *question);

struct text_question {
    const char *title, *text;
    const char *offer; /* May be NULL. */
    bool secret;

    /* If this returns false, the dialog stays open and shows `why`. In that case it must not have
     * opened another screen. */
    bool (*answer)(void *context, const char *text, struct failure *why);
    void *context;
};

void dialog_ask_text(struct app *app, const struct text_question *question);
