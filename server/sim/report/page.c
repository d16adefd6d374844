#include "sim/report/page.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"

#define PAGE_START                                                                                 \
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"                              \
    "<meta name=\"generator\" content=\"terrarium-sim\">\n"

static const char style[] =
    "*{box-sizing:border-box;print-color-adjust:exact}\n"
    "body{margin:0;background:#f6f5f0;color:#1f2a24;font:15px/1.5 system-ui,sans-serif}\n"
    "header{background:#1d3b2e;color:#fff;padding:32px 0 26px}\n"
    "header>*,main,footer{max-width:1120px;margin:0 auto;padding:0 24px}\n"
    "h1{font-size:32px;line-height:1.25;letter-spacing:-.01em}\n"
    "header p{color:#bcd8c6;font-size:16px;margin-top:4px}\n"
    "h2{font-size:20px;margin:36px 0 4px;break-after:avoid}\n"
    "main>p{margin:0 0 12px;color:#56635b;max-width:52em}\n"
    "main>.warning{margin-top:24px;padding:10px 14px;max-width:none;border-radius:8px;"
    "background:#fdf0d0;color:#664500}\n"
    "footer{padding:36px 24px;color:#66726a;font-size:13px}\n"
    "main>p::first-letter{text-transform:uppercase}\n"
    "a{color:#1c6b48}\n"
    ".card,figure,pre{background:#fff;border:1px solid #e1dfd5;border-radius:10px}\n"
    ".card+p{margin-top:20px}\n"
    ".card{overflow-x:auto;margin:8px 0}\n"
    ".long{max-height:640px}\n"
    ".long td{white-space:normal}\n"
    ".long th{position:sticky;top:0;background:#fff}\n"
    "table{border-collapse:collapse;width:100%;font-size:14px;font-variant-numeric:tabular-nums}\n"
    "th,td{padding:7px 12px;text-align:right;white-space:nowrap}\n"
    "th{color:#56635b;font-size:12.5px;font-weight:600}\n"
    "td{border-top:1px solid #eeece4}\n"
    ".left,.name,.words{text-align:left}\n"
    ".name{font-weight:600;unicode-bidi:isolate}\n"
    ".words{white-space:normal;overflow-wrap:anywhere;width:60%;min-width:14em}\n"
    ".quiet{color:#8a948d}\n"
    ".bad{color:#b4381f;font-weight:600}\n"
    ".set td{background:#f0f7f1}\n"
    "td svg{display:block}\n"
    ".pairs{padding:8px}\n"
    ".pairs table{table-layout:fixed;border-collapse:separate;border-spacing:2px}\n"
    ".pairs td{border:0;border-radius:4px;padding:5px 6px;text-align:center}\n"
    ".pairs td.name{text-align:right;padding-right:10px;overflow:hidden;"
    "text-overflow:ellipsis}\n"
    ".pairs th{padding:4px;text-align:center;vertical-align:bottom;white-space:normal;width:84px}\n"
    ".pairs th:first-child{width:160px}\n"
    ".many td{padding:2px 0;font-size:11px;line-height:1.2}\n"
    ".many i{display:block;height:0;overflow:hidden}\n"
    ".pairs i{font-style:normal}\n"
    ".many th{width:27px;white-space:nowrap}\n"
    ".many th span{writing-mode:vertical-rl;rotate:180deg}\n"
    "summary{padding:9px 14px;cursor:pointer}\n"
    ".charts{display:grid;gap:14px;grid-template-columns:repeat(auto-fill,minmax(min(100%,440px),"
    "1fr))}\n"
    "figure{margin:0;padding:6px;break-inside:avoid}\n"
    "figure svg{display:block;width:100%;height:auto}\n"
    "pre,code{font:13px/1.6 ui-monospace,monospace}\n"
    "p code{white-space:nowrap}\n"
    "pre{margin:8px 0;padding:14px;white-space:pre-wrap;overflow-wrap:anywhere;user-select:all}\n"
    "@media print{body{background:#fff}.card{overflow:visible;max-height:none}}\n";

bool page_prepare_folder(const char *folder, struct failure *why)
{
    char path[PATH_SIZE], start[sizeof PAGE_START] = "";
    if (!file_make_directory(folder, why) || !file_join(path, folder, "index.html", why) ||
        !file_check_plain(path, why))
        return false;
    FILE *file = fopen(path, "re");
    if (!file)
        return access(folder, W_OK) == 0 || failure_set(why, "cannot write in %s", folder);
    bool is_report = fread(start, sizeof start - 1, 1, file) && strcmp(start, PAGE_START) == 0;
    fclose(file);
    return is_report ||
           failure_set(why, "%s is not a report, and would be lost; choose another folder", path);
}

static PRINTF_LIKE(1, 0) char *format_list(const char *format, va_list arguments)
{
    char *text = NULL;
    if (vasprintf(&text, format, arguments) < 0)
        abort();
    return text;
}

void page_markup(struct web_page *page, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *markup = format_list(format, arguments);
    va_end(arguments);
    bytes_append(&page->html, markup, strlen(markup));
    free(markup);
}

static void put_escaped(struct web_page *page, const char *text)
{
    size_t size = strlen(text) + 1;
    char *clean = memory_new(size, 1);
    text_copy(clean, size, text);
    for (const char *at = clean; *at; at++) {
        if (strchr("<>&\"'", *at))
            bytes_printf(&page->html, "&#%d;", *at);
        else
            bytes_append(&page->html, at, 1);
    }
    free(clean);
}

void page_element(struct web_page *page, const char *tag, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = format_list(format, arguments);
    va_end(arguments);
    page_markup(page, "<%s>", tag);
    put_escaped(page, text);
    page_markup(page, "</%.*s>", (int)strcspn(tag, " "), tag);
    free(text);
}

void page_link(struct web_page *page, const char *path, const char *text)
{
    page_markup(page, "<a href=\"");
    for (const unsigned char *at = (const unsigned char *)path; *at; at++)
        bytes_printf(&page->html, isalnum(*at) || strchr("-_./", *at) ? "%c" : "%%%02X", *at);
    page_markup(page, "\">");
    put_escaped(page, text);
    page_markup(page, "</a>");
}

void page_begin(struct web_page *page, const struct sim_args *args, const char *kind,
                const char *subtitle, int64_t done, int64_t wanted)
{
    *page = (struct web_page){args};
    page_markup(page, PAGE_START
                "<meta http-equiv=\"Content-Security-Policy\" "
                "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
                "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n");
    page_element(page, "title", "%s %s", args->game->title, kind);
    page_markup(page, "\n<style>\n%s</style>\n<header>", style);
    page_element(page, "h1", "%s %s", args->game->title, kind);
    page_element(page, "p", "%s", subtitle);
    page_markup(page, "</header>\n<main>\n");
    if (done < wanted)
        page_element(page, "p class=\"warning\"",
                     "This is not complete: it was stopped after %" PRId64 " of %" PRId64 ".", done,
                     wanted);
}

void page_open_table(struct web_page *page, const char *headings)
{
    page_markup(page, "\n<div class=\"card\"><table>\n<tr>");
    for (const char *at = headings; at; at = strchr(at, '|')) {
        at += *at == '|';
        bool is_left = *at == '<';
        at += is_left;
        page_element(page, is_left ? "th class=\"left\"" : "th", "%.*s", (int)strcspn(at, "|"), at);
    }
}

void page_close_table(struct web_page *page)
{
    page_markup(page, "\n</table></div>\n");
}

void page_table(struct web_page *page, const struct table *table)
{
    page_markup(page, "\n<div class=\"card long\"><table>");
    const char *cell = (const char *)table->cells.data;
    for (int i = 0; i < table->count; i++, cell += strlen(cell) + 1) {
        if (i % table->columns == 0)
            page_markup(page, "\n<tr>");
        page_element(page, i < table->columns ? "th" : "td", "%s", cell);
    }
    page_close_table(page);
}

static void put_bots(struct web_page *page)
{
    const struct bot_list *bots = &page->args->bots;
    page_element(page, "h2", "Bots");
    page_open_table(page, "<Name|<Strategy or program");
    for (int i = 0; i < bots->count; i++) {
        page_markup(page, "\n<tr>");
        page_element(page, "td class=\"name\"", "%s", bot_label(&bots->items[i]));
        page_markup(page, "<td class=\"words\">");
        page_element(page, "code", "%s", bots->items[i].description);
    }
    page_close_table(page);
}

/* Writes an option's value, or all its values if it is swept. Returns whether it is the default. */
static bool describe_option(const struct sim_args *args, int option, struct bytes *out)
{
    const struct option_spec *spec = &args->game->options.specs[option];
    char text[OPTION_TEXT_SIZE];
    for (const struct sweep_axis *axis = args->sweep.axes;
         axis < args->sweep.axes + args->sweep.count; axis++) {
        for (int i = 0; axis->option == option && i < axis->count; i++) {
            option_text(spec, axis->values[i], text);
            bytes_printf(out, "%s%s", i ? ", " : "", text);
        }
    }
    if (out->size > 0)
        return false;
    if (spec->type == OPTION_MAP) {
        const char *map = args->options.map;
        bytes_printf(out, "%s", !map ? "none" : strchr(map, '\n') ? args->settings.map_file : map);
        return !map;
    }
    option_text(spec, args->options.values[option], text);
    bytes_printf(out, "%s", text);
    return args->options.values[option] == spec->default_value;
}

static void put_options(struct web_page *page)
{
    struct option_table options = page->args->game->options;
    page_element(page, "h2", "Options");
    page_element(page, "p", "The shaded ones are swept, or are not the defaults.");
    page_open_table(page, "<Option|<Value|<Meaning");
    for (int i = 0; i < options.count; i++) {
        struct bytes value = {0};
        bool is_default = describe_option(page->args, i, &value);
        page_markup(page, "\n<tr%s><td class=\"left\">", is_default ? "" : " class=\"set\"");
        page_element(page, "code", "%s", options.specs[i].name);
        page_element(page, "td class=\"name\" style=\"white-space:normal\"", "%s",
                     bytes_text(&value));
        page_element(page, "td class=\"words\"", "%s", options.specs[i].help);
        bytes_free(&value);
    }
    page_close_table(page);
}

bool page_finish(struct web_page *page, struct failure *why)
{
    const struct sim_args *args = page->args;
    if (args->bots.count > 0)
        put_bots(page);
    put_options(page);
    page_element(page, "h2", "To make this page again");
    page_element(page, "pre id=\"command\"", "%s", args->command_line);
    page_markup(page, "\n</main>\n<footer>Made by terrarium-sim %s.</footer>\n</html>\n",
                TERRARIUM_VERSION);
    char path[PATH_SIZE];
    bool ok = file_join(path, args->report_path, "index.html", why) &&
              file_replace(path, bytes_slice(&page->html), 0644, why);
    bytes_free(&page->html);
    if (ok && args->output == OUTPUT_SUMMARY) {
        char shown[PATH_SIZE];
        text_copy(shown, sizeof shown, path);
        printf("\nThe report is %s\n", shown);
    }
    return ok;
}
