#include "tui/chat.h"

#include "tui/widgets/chrome.h"

enum { SHOWN_MS = 3000, SHOWN_MS_PER_BYTE = 40 };

void chat_add(struct chat *chat, const char *name, int seat, const char *text)
{
    struct said *said = &chat->lines[chat->count++ % CHAT_LINES];
    text_copy(said->name, sizeof said->name, name);
    text_copy(said->text, sizeof said->text, text);
    said->seat = seat;
    chat->said_at_ms = draw_now_ms();
}

void chat_notify(struct chat *chat, enum role role, const char *format, ...)
{
    char text[FAILURE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    text_format_list(text, sizeof text, format, arguments);
    va_end(arguments);
    chrome_sentence(chat->notice, sizeof chat->notice, text);
    chat->notice_role = role;
    chat->notice_at_ms = draw_now_ms();
}

static int name_width(const struct said *said, int width)
{
    return said->name[0] ? MIN_OF(draw_width(said->name) + 2, width / 2) : 0;
}

static int rows_of(const struct said *said, int width)
{
    return MAX_OF(draw_wrapped_rows(said->text, width - name_width(said, width)), 1);
}

static void draw_said(const struct said *said, struct area area)
{
    struct area name = area_take_left(&area, name_width(said, area.width));
    draw_text(name, style_with(style_coloured(colour_of_seat(said->seat)), EFFECT_BOLD),
              "%s:", said->name);
    draw_wrapped(&area, style_of(said->name[0] ? ROLE_TEXT : ROLE_FAINT), said->text);
}

int chat_rows(const struct chat *chat, int width)
{
    int rows = 0;
    for (size_t i = 0; i < chat_lines_kept(chat); i++)
        rows += rows_of(&chat->lines[i], width);
    return rows;
}

void chat_draw(struct chat *chat, struct area area, size_t scrolled)
{
    size_t oldest = chat->count - chat_lines_kept(chat);
    size_t end = chat->count - MIN_OF(scrolled, chat_lines_kept(chat));
    size_t first = end;
    for (int rows = 0; first > oldest; first--) {
        rows += rows_of(&chat->lines[(first - 1) % CHAT_LINES], area.width);
        if (rows > area.height && first < end)
            break;
    }
    /* Scrolling stops at the oldest line, so later ones fill any rows that are left. */
    for (size_t i = first; i < (first == oldest ? chat->count : end) && area.height > 0; i++) {
        const struct said *said = &chat->lines[i % CHAT_LINES];
        draw_said(said, area_take_top(&area, rows_of(said, area.width)));
    }
    chat->unread = 0;
}

/* A longer text is shown for longer. */
static bool is_recent(const char *text, uint64_t since_ms)
{
    uint64_t until_ms = since_ms + SHOWN_MS + SHOWN_MS_PER_BYTE * strlen(text);
    uint64_t now_ms = draw_now_ms();
    if (!text[0] || now_ms >= until_ms)
        return false;
    draw_again_in((int)(until_ms - now_ms));
    return true;
}

static struct area clear_rows(struct area area, int rows)
{
    struct area last = area_take_bottom(&area, rows);
    draw_fill(last, style_of(ROLE_TEXT), " ");
    return area_inset(last, 1, 0);
}

bool chat_draw_notice(const struct chat *chat, struct area area)
{
    if (!is_recent(chat->notice, chat->notice_at_ms))
        return false;
    struct area rows = clear_rows(area, draw_wrapped_rows(chat->notice, area.width - 2));
    draw_wrapped(&rows, style_of(chat->notice_role), chat->notice);
    return true;
}

bool chat_draw_latest(const struct chat *chat, struct area area)
{
    const struct said *said = &chat->lines[(chat->count + CHAT_LINES - 1) % CHAT_LINES];
    if (chat->count == 0 || !is_recent(said->text, chat->said_at_ms))
        return false;
    draw_said(said, clear_rows(area, rows_of(said, area.width - 2)));
    return true;
}
