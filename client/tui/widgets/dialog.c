#include "tui/widgets/dialog.h"

#include <assert.h>
#include <ctype.h>

#include "tui/widgets/chrome.h"
#include "tui/widgets/menu.h"
#include "tui/widgets/text_field.h"

enum { DIALOG_WIDTH = 52, DIALOG_TEXT_SIZE = 2 * FAILURE_SIZE };

struct dialog {
    struct screen screen;
    char title[NAME_SIZE];
    char text[DIALOG_TEXT_SIZE];
    void *context;

    char choices[DIALOG_CHOICES_MAX][NAME_SIZE];
    int choice_count, selected;
    void (*choose)(void *context, int choice);
    void (*confirm)(void *context);

    struct text_field field;
    char problem[FAILURE_SIZE];
    bool (*answer)(void *context, const char *text, struct failure *why);
};

/* Draws the box and its text, and returns `rows` rows below the text. */
static struct area draw_frame(const struct dialog *dialog, struct area area, int rows)
{
    int width = MIN_OF(DIALOG_WIDTH, area.width - PANEL_MARGINS);
    struct size size = {width, draw_wrapped_rows(dialog->text, width) + 1 + rows};
    draw_fade(area);
    struct area inside = draw_panel(area, size, style_coloured(colour_of(HUE_CYAN)), dialog->title);
    struct area below = area_take_bottom(&inside, rows);
    draw_wrapped(&inside, style_of(ROLE_TEXT), dialog->text);
    return below;
}

static void draw_choices(struct screen *screen, struct area area)
{
    const struct dialog *dialog = (struct dialog *)screen;
    struct area line = draw_frame(dialog, area, 1);
    for (int i = 0; i < dialog->choice_count; i++) {
        bool selected = i == dialog->selected;
        struct style style = style_of(selected ? ROLE_SELECTED : ROLE_TEXT);
        struct style key = style_with(selected ? style : style_of(ROLE_KEY), EFFECT_UNDERLINE);
        draw_span(&line, style, "%s", selected ? "[ " : "  ");
        draw_span(&line, key, "%.1s", dialog->choices[i]);
        draw_span(&line, style, "%s%s", dialog->choices[i] + 1, selected ? " ]" : "  ");
        area_take_left(&line, 1);
    }
}

static void choose(struct dialog *dialog, int choice)
{
    screen_close(&dialog->screen);
    if (dialog->choose)
        dialog->choose(dialog->context, choice);
    else if (dialog->confirm && choice == DIALOG_YES)
        dialog->confirm(dialog->context);
}

static void take_choice(struct screen *screen, const struct input *input)
{
    struct dialog *dialog = (struct dialog *)screen;
    for (int i = 0; i < dialog->choice_count; i++) {
        if (input->key == tolower((unsigned char)dialog->choices[i][0])) {
            choose(dialog, i);
            return;
        }
    }
    int step = input->key == INPUT_TAB ? 1 : menu_sideways(input);
    dialog->selected = menu_cycle(dialog->selected, step, dialog->choice_count);
    if (input->key == INPUT_ENTER)
        choose(dialog, dialog->selected);
    else if (input_is_back(input))
        choose(dialog, DIALOG_CANCELLED);
}

static struct dialog *open_dialog(struct app *app, const struct screen_type *type,
                                  const char *title, const char *text, void *context)
{
    struct dialog *dialog = screen_open(app, type, sizeof *dialog);
    text_copy(dialog->title, sizeof dialog->title, title);
    snprintf(dialog->text, sizeof dialog->text, "%s", text); /* This keeps line breaks. */
    dialog->context = context;
    return dialog;
}

static struct dialog *open_question(struct app *app, const struct question *question)
{
    static const struct screen_type type = {draw_choices, take_choice, .overlay = true};
    struct dialog *dialog =
        open_dialog(app, &type, question->title, question->text, question->context);
    for (int i = 0; i < DIALOG_CHOICES_MAX && question->choices[i]; i++)
        text_copy(dialog->choices[dialog->choice_count++], NAME_SIZE, question->choices[i]);
    assert(question->selected >= 0 && question->selected < dialog->choice_count);
    dialog->selected = question->selected;
    dialog->choose = question->answer;
    return dialog;
}

void dialog_ask(struct app *app, const struct question *question)
{
    open_question(app, question);
}

void dialog_tell(struct app *app, const char *title, const char *text)
{
    char sentence[DIALOG_TEXT_SIZE];
    chrome_sentence(sentence, sizeof sentence, text);
    open_question(app, &(struct question){title, strchr(text, '\n') ? text : sentence, {"OK"}});
}

void dialog_confirm(struct app *app, const char *title, const char *text,
                    void (*yes)(void *context), void *context)
{
    struct question question = {
        title, text, {"Yes", "No"}, .selected = DIALOG_NO, .context = context};
    open_question(app, &question)->confirm = yes;
}

static void draw_field(struct screen *screen, struct area area)
{
    const struct dialog *dialog = (struct dialog *)screen;
    int problem_rows =
        draw_wrapped_rows(dialog->problem, MIN_OF(DIALOG_WIDTH, area.width - PANEL_MARGINS));
    struct area below = draw_frame(dialog, area, 2 + MAX_OF(problem_rows, 1));
    struct area line = area_take_top(&below, 1);
    draw_span(&line, style_of(ROLE_KEY), "▸ ");
    text_field_draw(&dialog->field, line, style_of(ROLE_STRONG), true);
    struct hints hints = {{{"Enter", "accept"}}, 1};
    if (screen_is_last(screen))
        hints_add(&hints, "Ctrl-C", "quit");
    else
        hints_add(&hints, "Esc", "cancel");
    hints_draw(&hints, area_take_bottom(&below, 1));
    draw_wrapped(&below, style_of(ROLE_BAD), dialog->problem);
}

static void take_text(struct screen *screen, const struct input *input)
{
    struct dialog *dialog = (struct dialog *)screen;
    struct failure why;
    if (text_field_input(&dialog->field, input)) {
        dialog->problem[0] = '\0';
    } else if (input->key == INPUT_ESCAPE) {
        screen_close(screen);
    } else if (input->key == INPUT_ENTER) {
        /* Close first, or the dialog would also close any screen that the answer opens. */
        screen_close(screen);
        if (!dialog->answer(dialog->context, dialog->field.text, &why)) {
            screen->closed = false;
            chrome_sentence(dialog->problem, sizeof dialog->problem, why.text);
        }
    }
}

void dialog_ask_text(struct app *app, const struct text_question *question)
{
    static const struct screen_type type = {draw_field, take_text, .overlay = true};
    struct dialog *dialog =
        open_dialog(app, &type, question->title, question->text, question->context);
    dialog->screen.typing = true;
    dialog->field.secret = question->secret;
    text_field_offer(&dialog->field, question->offer ? question->offer : "");
    dialog->answer = question->answer;
}
