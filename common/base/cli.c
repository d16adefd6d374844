#include "base/cli.h"

#include <errno.h>
#include <getopt.h>
#include <stdlib.h>

#include "base/choices.h"
#include "base/text.h"

/* getopt_long returns these for the flags. They start above every short option's character. */
enum { VERSION_FLAG = 256, FIRST_FLAG };

static void print_flag(const char *name, const char *argument, const char *help)
{
    int used = printf("  --%s%s%s", name, argument ? " " : "", argument ? argument : "");
    if (used > HELP_INDENT - 2) {
        putchar('\n');
        used = 0;
    }
    while (*help) {
        int length = (int)strcspn(help, "\n");
        printf("%*s%.*s\n", HELP_INDENT - used, "", length, help);
        help += length + (help[length] == '\n');
        used = 0;
    }
}

static void print_help(const struct cli *cli)
{
    printf("%s\nOptions:\n", cli->usage);
    for (size_t i = 0; i < cli->flag_count; i++) {
        if (cli->flags[i].help)
            print_flag(cli->flags[i].name, cli->flags[i].argument, cli->flags[i].help);
    }
    print_flag("help", NULL, "show this help");
    print_flag("version", NULL, "show the version");
    if (cli->print_more_help)
        cli->print_more_help(stdout);
    printf("\nExamples:\n%s", cli->examples);
}

static _Noreturn void reject_flag(const struct cli *cli, const char *typed)
{
    if (optopt >= FIRST_FLAG)
        cli_usage_error(cli, "--%s takes no value", cli->flags[optopt - FIRST_FLAG].name);
    if (optopt == VERSION_FLAG || optopt == 'h')
        cli_usage_error(cli, "--%s takes no value", optopt == 'h' ? "help" : "version");
    if (optopt > 0)
        cli_usage_error(cli, "there is no flag -%c; flags start with two dashes", optopt);
    /* The value after '=' is left out, since it may be a password. */
    char name[NAME_SIZE];
    typed += strspn(typed, "-");
    text_clean(name, sizeof name, (struct slice){(const uint8_t *)typed, strcspn(typed, "=")});
    struct choices flags = {.typed = name};
    choices_offer(&flags, "help");
    choices_offer(&flags, "version");
    for (size_t i = 0; i < cli->flag_count; i++)
        choices_offer(&flags, cli->flags[i].name);
    if (flags.nearest)
        cli_usage_error(cli, "there is no flag --%s; the nearest is --%s", name, flags.nearest);
    cli_usage_error(cli, "there is no flag --%s", name);
}

/* getopt_long would take the second flag of "--csv --json" as the value of the first. */
static bool check_value(const struct option *table, char **argv, struct failure *why)
{
    if (optarg != argv[optind - 1] || strncmp(optarg, "--", 2) != 0)
        return true;
    struct slice name = {(const uint8_t *)optarg + 2, strcspn(optarg + 2, "=")};
    for (; table->name; table++) {
        if (slice_equal(name, slice_of_text(table->name)))
            return failure_set(why, "%s needs a value before --%s", argv[optind - 2], table->name);
    }
    return true;
}

int cli_parse(const struct cli *cli, int argc, char **argv, void *context)
{
    struct option *table = memory_new(cli->flag_count + 3, sizeof *table);
    table[0] = (struct option){"help", no_argument, NULL, 'h'};
    table[1] = (struct option){"version", no_argument, NULL, VERSION_FLAG};
    for (size_t i = 0; i < cli->flag_count; i++) {
        int takes = cli->flags[i].argument ? required_argument : no_argument;
        table[i + 2] = (struct option){cli->flags[i].name, takes, NULL, FIRST_FLAG + (int)i};
    }

    struct failure why;
    int found;
    do
        found = getopt_long(argc, argv, ":h", table, NULL);
    while (found >= FIRST_FLAG && check_value(table, argv, &why) &&
           cli->take(context, cli->flags[found - FIRST_FLAG].id, optarg, &why));
    free(table);

    switch (found) {
    case -1:
        return optind;
    case 'h':
        print_help(cli);
        exit(cli_finish(cli, EXIT_SUCCESS));
    case VERSION_FLAG:
        printf("%s %s\n", cli->program, TERRARIUM_VERSION);
        exit(cli_finish(cli, EXIT_SUCCESS));
    case ':':
        cli_usage_error(cli, "%s needs a value", argv[optind - 1]);
    case '?':
        reject_flag(cli, argv[optind - 1]);
    default:
        cli_usage_error(cli, "%s", why.text);
    }
}

static PRINTF_LIKE(2, 0) void complain(const struct cli *cli, const char *format, va_list arguments)
{
    char text[2 * FAILURE_SIZE];
    text_format_list(text, sizeof text, format, arguments);
    fprintf(stderr, "%s: %s\n", cli->program, text);
}

void cli_usage_error(const struct cli *cli, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    complain(cli, format, arguments);
    va_end(arguments);
    fprintf(stderr, "Try '%s --help'.\n", cli->program);
    _Exit(EXIT_USAGE); /* With exit(), a leak checker would report the half-read arguments. */
}

int cli_fail(const struct cli *cli, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    complain(cli, format, arguments);
    va_end(arguments);
    return EXIT_FAILURE;
}

int cli_finish(const struct cli *cli, int status)
{
    if (fflush(stdout) != 0 || ferror(stdout))
        return cli_fail(cli, "cannot write the output: %s", strerror(errno));
    return status;
}

int cli_start_help(FILE *out, const char *name)
{
    return fprintf(out, "  %-*s ", HELP_INDENT - 4, name);
}

int cli_continue_help(FILE *out, int column, const char *words)
{
    if (column + 1 + (int)strlen(words) <= HELP_WIDTH)
        return column + fprintf(out, " %s", words);
    fputc('\n', out);
    return fprintf(out, "%*s%s", HELP_INDENT, "", words);
}
