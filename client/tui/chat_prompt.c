#include "tui/chat_prompt.h"

enum { PAGE_LINES = 4 };

static void scroll(struct chat_prompt *prompt, const struct chat *chat, int key)
{
    int lines = (key == INPUT_UP) - (key == INPUT_DOWN) +
                PAGE_LINES * ((key == INPUT_PAGE_UP) - (key == INPUT_PAGE_DOWN));
    int furthest = MAX_OF((int)chat_lines_kept(chat) - 1, 0);
    prompt->scrolled = (size_t)CLAMP((int)prompt->scrolled + lines, 0, furthest);
}

void chat_prompt_input(struct chat_prompt *prompt, struct screen *screen, const struct input *input)
{
    if (text_field_input(&prompt->line, input))
        return;
    scroll(prompt, &screen->session->chat, input->key);
    if (input->key == INPUT_ENTER && text_trim(slice_of_text(prompt->line.text)).size > 0) {
        struct message message = {MESSAGE_CHAT};
        text_copy(message.chat, sizeof message.chat, prompt->line.text);
        if (!session_send(screen->session, &message))
            return;
    }
    if (input->key == INPUT_ENTER || input->key == INPUT_ESCAPE) {
        *prompt = (struct chat_prompt){0};
        screen->typing = false;
    }
}

void chat_prompt_draw(const struct chat_prompt *prompt, const struct chat *chat, struct area line)
{
    draw_fill(line, style_of(ROLE_TEXT), " ");
    draw_span(&line, style_of(ROLE_KEY), "Say: ");
    if (!prompt->line.text[0])
        draw_span_right(&line, style_of(ROLE_FAINT), "%sEnter sends, Esc cancels",
                        chat->count > 1 ? "↑↓ read back, " : "");
    text_field_draw(&prompt->line, line, style_of(ROLE_TEXT), true);
}
