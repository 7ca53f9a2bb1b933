#include "cli/cli.h"

#include "base/files.h"
#include "cli/options.h"
#include "json/writer.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

enum { MAX_THREADS = 1024, MAX_DEFAULT_THREADS = 8 };

char *adr_cli_option(const struct adr_cli *cli, const char *name)
{
    for (size_t i = cli->given_count; i-- > 0;)
        if (!strcmp(cli->given[i].option->name, name))
            return cli->given[i].value;
    return NULL;
}

int adr_cli_number(const struct adr_cli *cli, const char *name, size_t min, size_t max,
                   size_t *number, struct adr_error *err)
{
    char *text = adr_cli_option(cli, name), *end;

    if (!text)
        return 0;
    *number = strtoul(text, &end, 10);
    if (!adr_is_digit(*text) || *end || *number < min || *number > max)
        return ADR_MISUSE(err, "--%s takes a whole number from %zu to %zu", name, min, max);
    return 0;
}

int adr_cli_print(struct adr_str text, struct adr_error *err)
{
    return adr_write_all(STDOUT_FILENO, "standard output", text, err);
}

static int apply_option(struct adr_cli *cli, struct adr_given given, struct adr_error *err)
{
    const struct adr_option *option = given.option;
    const char *place = adr_arena_printf(cli->arena, "--%s", option->name);

    if (option->setting)
        return adr_config_override(&cli->config, option->setting,
                                   option->argument ? given.value : "true", true, place, err);
    if (strcmp(option->name, "set") != 0)
        return 0;
    const char *equals = strchr(given.value, '=');
    if (!equals)
        return ADR_MISUSE(err, "--set takes KEY=VALUE, not '%s'", given.value);
    struct adr_str key = {given.value, (size_t)(equals - given.value)};
    return adr_config_override(&cli->config, adr_arena_copy(cli->arena, adr_str_trim(key)).data,
                               equals + 1, false, place, err);
}

static int configure(struct adr_cli *cli, struct adr_error *err)
{
    const char *profile = adr_cli_option(cli, "config");
    long processors = sysconf(_SC_NPROCESSORS_ONLN);

    if (!profile)
        profile = getenv("ADRPIPE_CONFIG");
    if (adr_config_load(&cli->config, profile && *profile ? profile : "default", cli->arena, err) <
        0)
        return -1;
    for (size_t i = 0; i < cli->given_count; i++)
        if (apply_option(cli, cli->given[i], err) < 0)
            return -1;
    cli->store.user_folder = adr_cli_option(cli, "models");
    cli->stream.threads = (size_t)ADR_MAX(1, ADR_MIN(processors, MAX_DEFAULT_THREADS));
    return adr_cli_number(cli, "threads", 1, MAX_THREADS, &cli->stream.threads, err);
}

static bool is_same_file(const struct stat *file, const char *path)
{
    struct stat other;

    return (strcmp(path, "-") ? stat(path, &other) : fstat(STDIN_FILENO, &other)) == 0 &&
           other.st_dev == file->st_dev && other.st_ino == file->st_ino;
}

/* Opening an output empties it, so a slip such as `--rejects dump dump` would destroy the dump. */
static bool is_in_use(const struct adr_cli *cli, const char *option, const char *path)
{
    struct stat output;

    if (stat(path, &output) < 0 || !S_ISREG(output.st_mode))
        return false;
    bool used = is_same_file(&output, "-");
    for (size_t i = 0; i < cli->operand_count; i++)
        used |= is_same_file(&output, cli->operands[i]);
    for (size_t i = 0; i < cli->given_count; i++)
        used |= strcmp(cli->given[i].option->name, option) != 0 &&
                is_same_file(&output, cli->given[i].value);
    for (size_t i = 0; i < cli->config.settings.count; i++)
        for (size_t k = 0; cli->config.settings.items[i].type == ADR_PATHS &&
                           k < cli->config.settings.items[i].values.count;
             k++)
            used |= is_same_file(&output, cli->config.settings.items[i].values.items[k]);
    return used;
}

int adr_cli_check_output(const struct adr_cli *cli, const char *option, struct adr_error *err)
{
    const char *path = adr_cli_option(cli, option);

    return path && is_in_use(cli, option, path)
               ? ADR_MISUSE(err, "--%s would overwrite the input %s", option, path)
               : 0;
}

/* Leaves *FD alone if the option was not given. */
static int open_output(const struct adr_cli *cli, const char *option, mode_t mode, int *fd,
                       struct adr_error *err)
{
    const char *path = adr_cli_option(cli, option);

    if (adr_cli_check_output(cli, option, err) < 0)
        return -1;
    if (path && (*fd = open(path, O_WRONLY | O_CREAT | O_TRUNC, mode)) < 0)
        return ADR_FAIL(err, "cannot write %s: %s", path, strerror(errno));
    return 0;
}

/* Some file systems report a failed write only now. An earlier failure, in RC, comes first. */
static int close_output(int fd, const char *name, int rc, struct adr_error *err)
{
    if (fd >= 0 && close(fd) < 0 && rc == 0)
        return ADR_FAIL(err, "cannot write %s: %s", name, strerror(errno));
    return rc;
}

static struct adr_str stats_of(const struct adr_cli *cli)
{
    struct adr_buffer out = {.arena = cli->arena};

    adr_json_open(&out, '{');
    adr_json_put_text(&out, "program", adr_str_of(cli->program->name));
    adr_json_put_text(&out, "version", ADR_STR(PACKAGE_VERSION));
    adr_tally_write(&cli->stream.tally, &out);
    adr_json_put_text(&out, "configuration",
                      adr_str_of(adr_arena_printf(cli->arena, "%016llx",
                                                  (unsigned long long)adr_config_digest(
                                                      &cli->config, cli->program->name))));
    adr_model_store_describe(&cli->store, &out);
    adr_buffer_add(&out, ADR_STR("}\n"));
    return adr_buffer_str(&out);
}

static int run_with_outputs(struct adr_cli *cli, struct adr_error *err)
{
    const char *stats_path = adr_cli_option(cli, "stats");
    struct adr_stream *stream = &cli->stream;
    int stats_fd = -1;

    stream->rejects_path = adr_cli_option(cli, "rejects");
    int rc = open_output(cli, "stats", 0666, &stats_fd, err);
    if (rc == 0) /* Rejected lines still name their authors. */
        rc = open_output(cli, "rejects", 0600, &stream->rejects_fd, err);
    if (rc == 0)
        rc = cli->program->run(cli, err);
    if (rc == 0 && stats_path)
        rc = adr_write_all(stats_fd, stats_path, stats_of(cli), err);
    rc = close_output(stats_fd, stats_path, rc, err);
    rc = close_output(stream->rejects_fd, stream->rejects_path, rc, err);
    return close_output(STDOUT_FILENO, "standard output", rc, err);
}

static int run(struct adr_cli *cli, int argc, char **argv, struct adr_error *err)
{
    struct adr_buffer out = {.arena = cli->arena};

    if (fcntl(STDOUT_FILENO, F_GETFD) < 0) /* Else the next file opened would take its place. */
        return ADR_FAIL(err, "cannot write standard output: it is closed");
    if (adr_options_parse(cli, argc, argv, err) < 0)
        return -1;
    if (adr_cli_option(cli, "help"))
        return adr_cli_print(adr_options_help(cli), err);
    if (adr_cli_option(cli, "version"))
        return adr_cli_print(adr_str_of(adr_arena_printf(cli->arena, "%s (adrpipe) %s\n",
                                                         cli->program->name, PACKAGE_VERSION)),
                             err);
    if (configure(cli, err) < 0)
        return -1;
    if (!adr_cli_option(cli, "print-config"))
        return run_with_outputs(cli, err);
    adr_config_print(&cli->config, &out);
    return adr_cli_print(adr_buffer_str(&out), err);
}

int adr_cli_main(const struct adr_program *program, int argc, char **argv)
{
    struct adr_arena arena = {0};
    struct adr_error err = {0};
    struct adr_cli cli = {.program = program,
                          .arena = &arena,
                          .store = {.arena = &arena},
                          .stream = {.program = program->name, .rejects_fd = -1}};

    signal(SIGPIPE, SIG_DFL); /* `| head` ends us quietly, even if our parent ignores it. */
    signal(SIGXFSZ, SIG_IGN); /* A file size limit is a failed write like any other. */
#ifdef __GLIBC__
    /* Else each batch's large arrays are handed back to the system, and faulted in again. */
    mallopt(M_MMAP_THRESHOLD, 16 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
#endif
    int rc = run(&cli, argc, argv, &err);
    if (rc < 0)
        fprintf(stderr, "%s: %s\n", program->name, err.message);
    adr_arena_release(&arena);
    return (int)(rc < 0 ? err.status : cli.stream.status);
}
