#include "adrbatch/stages.h"

#include "adrbatch/contents.h"
#include "base/files.h"
#include "repeats/aggregate.h"
#include "repeats/traces.h"
#include "stream/text_file.h"
#include "json/reader.h"
#include "json/writer.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *const PROGRAMS[ADR_STAGE_COUNT] = {"twtok", "adrfilter", "adrner", "adrrel"};

/* A stage that a killed run left behind must not write to the next run's files. */
static char *work_path(struct adr_folder *folder, const char *name)
{
    return ADR_PATH(folder, ".work/%ld.%s", (long)getpid(), name);
}

/* The one beside this program, since cron's PATH may have another or none. */
static char *program_path(const char *name, struct adr_arena *arena)
{
    char *self = realpath("/proc/self/exe", NULL);
    char *path = adr_arena_printf(arena, "%.*s%s", self ? (int)(strrchr(self, '/') - self) + 1 : 0,
                                  self ? self : "", name);

    free(self);
    return access(path, X_OK) == 0 ? path : adr_arena_printf(arena, "%s", name);
}

/* FDS become its standard input, output and error. DUMP is optional. Returns -1 on failure. */
static pid_t start(const struct adr_stages *stages, size_t stage, const char *dump,
                   const int fds[3], struct adr_error *err)
{
    struct adr_folder *folder = stages->folder;
    char *threads = adr_cli_option(folder->cli, "threads"),
         *models = adr_cli_option(folder->cli, "models");
    char *arguments[12] = {program_path(PROGRAMS[stage], folder->arena), "--config",
                           work_path(folder, "yaml"), "--stats",
                           work_path(folder, PROGRAMS[stage])};
    size_t count = 5;
    posix_spawn_file_actions_t actions;
    pid_t child;

    if (threads)
        arguments[count++] = adr_arena_printf(folder->arena, "--threads=%s", threads);
    if (stages->uses_models[stage])
        arguments[count++] = adr_arena_printf(folder->arena, "--models=%s", models);
    if (dump)
        arguments[count] = adr_arena_printf(folder->arena, "%s", dump);
    posix_spawn_file_actions_init(&actions);
    for (int fd = 0; fd < 3; fd++)
        if (fds[fd] != fd)
            posix_spawn_file_actions_adddup2(&actions, fds[fd], fd);
    int fault = posix_spawnp(&child, arguments[0], &actions, NULL, arguments, environ);

    posix_spawn_file_actions_destroy(&actions);
    return fault ? ADR_FAIL(err, "cannot run %s: %s", arguments[0], strerror(fault)) : child;
}

static enum adr_status status_of(pid_t child)
{
    int status;

    if (child < 0 || waitpid(child, &status, 0) < 0 || !WIFEXITED(status) ||
        WEXITSTATUS(status) > ADR_DAMAGED)
        return ADR_FAILURE;
    return (enum adr_status)WEXITSTATUS(status);
}

static int read_stats(struct adr_folder *folder, struct adr_str *all, struct adr_error *err)
{
    struct adr_buffer joined = {.arena = folder->arena};
    struct adr_str stats;

    for (size_t stage = 0; stage < ADR_STAGE_COUNT; stage++) {
        if (adr_input_slurp(work_path(folder, PROGRAMS[stage]), NULL, folder->arena, &stats, err) <
            0)
            return -1;
        adr_buffer_printf(&joined, "%s%.*s", stage ? "," : "", ADR_STR_ARG(adr_str_trim(stats)));
    }
    *all = adr_buffer_str(&joined);
    return 0;
}

/* Of every string that follows KEY in STATS. */
static struct adr_str digest_of(struct adr_str stats, const char *key, struct adr_arena *arena)
{
    uint64_t digest = 0;

    for (const char *at = stats.data; (at = strstr(at, key));) {
        at += strlen(key);
        digest = adr_hash_pair(digest, adr_hash((struct adr_str){at, strcspn(at, "\"")}));
    }
    return adr_str_of(adr_arena_printf(arena, "%016" PRIx64, digest));
}

/* Returns 1 if the folder of --models has no model for the stage. */
static int probe(const struct adr_stages *stages, size_t stage, struct adr_error *err)
{
    const char *path = work_path(stages->folder, "messages");
    int nothing = open("/dev/null", O_RDWR | O_CLOEXEC),
        messages = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    pid_t child = nothing < 0 || messages < 0
                      ? ADR_FAIL(err, "cannot write %s: %s", path, strerror(errno))
                      : start(stages, stage, NULL, (int[]){nothing, nothing, messages}, err);
    enum adr_status status = status_of(child);
    struct adr_str said;

    close(nothing);
    close(messages);
    if (child < 0 || adr_input_slurp(path, NULL, stages->folder->arena, &said, err) < 0)
        return -1;
    if (status && stages->uses_models[stage] && strstr(said.data, "has no model for this stage"))
        return 1;
    if (status)
        adr_error_set(err, status, "%s cannot run\n%.*s", PROGRAMS[stage],
                      ADR_STR_ARG(adr_str_trim(said)));
    return status ? -1 : 0;
}

int adr_stages_probe(struct adr_stages *stages, struct adr_folder *folder, struct adr_error *err)
{
    struct adr_config *config = &folder->cli->config;
    const char *models = adr_cli_option(folder->cli, "models");
    struct adr_buffer yaml = {.arena = folder->arena}, setup = yaml;
    struct adr_str stats;

    *stages = (struct adr_stages){.folder = folder};
    /* Without text, nobody could judge a lead. */
    if (!folder->key.data &&
        adr_config_override(config, "adrrel.leads", "true", false, "adrbatch", err) < 0)
        return -1;
    adr_config_print(config, &yaml);
    if (adr_replace_file(work_path(folder, "yaml"), adr_buffer_str(&yaml), err) < 0)
        return -1;
    for (size_t stage = 0; stage < ADR_STAGE_COUNT; stage++) {
        stages->uses_models[stage] = models && stage;
        int rc = probe(stages, stage, err);

        if (rc > 0) {
            stages->uses_models[stage] = false;
            rc = probe(stages, stage, err);
        }
        if (rc < 0)
            return -1;
    }
    if (models && !memchr(stages->uses_models, true, ADR_STAGE_COUNT))
        return ADR_MISUSE(err, "%s has no model for any stage", models);
    if (read_stats(folder, &stats, err) < 0)
        return -1;
    adr_json_put_text(&setup, "version", ADR_STR(PACKAGE_VERSION));
    adr_json_put_text(&setup, "configuration",
                      digest_of(stats, "\"configuration\":\"", folder->arena));
    adr_json_put_text(&setup, "models", digest_of(stats, "\"checksum\":\"", folder->arena));
    stages->setup = adr_buffer_str(&setup);
    return 0;
}

/* Stands between twtok and adrfilter, since a post that is no case may still retract or delete one.
 */
struct relay {
    struct adr_harvest *harvest;
    struct adr_str key;
    FILE *from, *to;
    struct sha256_ctx sha;
    size_t posts;
    bool has_failed;
};

static void note_local_post(struct relay *relay, struct adr_str id, struct adr_str text,
                            struct adr_arena *scratch)
{
    struct adr_local_post post = {adr_hash(id), adr_hash(text)};

    if (relay->key.data)
        post = (struct adr_local_post){
            adr_hash(adr_keyed_id(id, relay->key, scratch)),
            strtoull(adr_keyed_hash(post.text, relay->key, scratch).data, NULL, 16)};
    adr_buffer_add(&relay->harvest->local_posts,
                   (struct adr_str){(const char *)&post, sizeof post});
}

/* Returns whether the record goes on to the other stages. */
static bool look_at(struct relay *relay, struct adr_str line, struct adr_arena *scratch)
{
    enum { ID, TEXT, EDIT_OF, DELETED, COUNT };
    static const struct adr_str NAMES[COUNT] = {ADR_KEY("id"), ADR_KEY("text"), ADR_KEY("edit_of"),
                                                ADR_KEY("deleted")};
    struct adr_str values[COUNT];
    struct adr_post post;

    if (adr_json_pick(line, NAMES, COUNT, values) || !values[ID].data)
        return true;
    struct adr_str id = adr_id_of(values[ID], scratch);
    bool is_local = id.data && !adr_is_network_id(id) && !adr_is_made_id(id);

    if (is_local && !adr_str_is(values[DELETED], "true"))
        note_local_post(relay, id, adr_json_string(values[TEXT], scratch), scratch);
    if ((!values[DELETED].data && !values[EDIT_OF].data && !(id.data && adr_is_global_id(id))) ||
        adr_post_parse(&post, line, scratch))
        return true;
    bool is_deletion = adr_post_is_deletion(&post);

    if (is_deletion && is_local) {
        uint64_t hash = adr_hash(relay->key.data ? adr_keyed_id(id, relay->key, scratch) : id);

        adr_buffer_add(&relay->harvest->local_deletions,
                       (struct adr_str){(const char *)&hash, sizeof hash});
        return false;
    }
    if (!is_deletion)
        adr_post_set_member(&post, "first_seen",
                            adr_str_of(adr_arena_printf(scratch, "\"%.*s\"",
                                                        ADR_STR_ARG(relay->harvest->read_at))));
    if (is_deletion || adr_may_be_edit(&post))
        adr_spool_add(&relay->harvest->versions, adr_reduce_to_version(&post, relay->key));
    return !is_deletion;
}

static void *relay_posts(void *context)
{
    struct relay *relay = context;
    struct adr_arena scratch = {0};
    char *line = NULL;
    size_t room = 0;

    for (ssize_t size; !relay->has_failed && (size = getline(&line, &room, relay->from)) > 0;
         adr_arena_reset(&scratch)) {
        sha256_update(&relay->sha, (size_t)size, (const uint8_t *)line);
        relay->posts++;
        if (look_at(relay, (struct adr_str){line, (size_t)size}, &scratch))
            relay->has_failed = fwrite(line, (size_t)size, 1, relay->to) != 1;
    }
    relay->has_failed |= !feof(relay->from);
    relay->has_failed |= fclose(relay->to) != 0;
    fclose(relay->from);
    free(line);
    adr_arena_release(&scratch);
    return NULL;
}

/* Closes FROM. Returns whether it was read to its end. */
static bool gather_cases(struct adr_folder *folder, FILE *from, const char *dump,
                         struct adr_harvest *harvest)
{
    enum { ADDED_BYTES = 64 << 10 }; /* Room for the keys that are added later. */
    struct adr_arena scratch = {0};
    struct adr_post post;
    char *line = NULL;
    size_t room = 0;

    for (ssize_t size; (size = getline(&line, &room, from)) > 0; adr_arena_reset(&scratch)) {
        struct adr_str record = {line, (size_t)size};
        const char *fault = size > ADR_MAX_LINE - ADDED_BYTES
                                ? "it is too long"
                                : adr_post_parse(&post, record, &scratch);

        if (fault) {
            adr_report(folder, ADR_DAMAGED, "%s: a case cannot be stored: %s", dump, fault);
            harvest->is_damaged = true;
        } else if (!adr_post_is_marked(&post, NULL)) {
            adr_reduce_to_aggregate(&post, folder->key);
            adr_spool_add(&harvest->cases, folder->key.data ? adr_post_rewrite(&post) : record);
        }
    }
    bool is_whole = feof(from);

    fclose(from);
    free(line);
    adr_arena_release(&scratch);
    return is_whole;
}

int adr_stages_run(const struct adr_stages *stages, const char *dump, struct adr_harvest *harvest,
                   struct adr_error *err)
{
    enum { READ, WRITE, PIPES = ADR_STAGE_COUNT + 1 };
    struct adr_folder *folder = stages->folder;
    int pipes[PIPES][2],
        rc = 0; /* twtok writes to the first, and each later stage reads its own. */
    pid_t children[ADR_STAGE_COUNT];
    pthread_t thread;

    for (size_t i = 0; i < PIPES; i++)
        if (pipe2(pipes[i], O_CLOEXEC) < 0)
            return ADR_FAIL(err, "cannot make a pipe: %s", strerror(errno));
    for (size_t stage = 0; stage < ADR_STAGE_COUNT; stage++) {
        const int fds[] = {stage ? pipes[stage][READ] : STDIN_FILENO,
                           pipes[stage ? stage + 1 : 0][WRITE], STDERR_FILENO};

        if ((children[stage] = start(stages, stage, stage ? NULL : dump, fds, err)) < 0)
            rc = -1;
        if (stage)
            close(fds[0]);
        close(fds[1]);
    }
    struct relay relay = {harvest, folder->key, fdopen(pipes[0][READ], "r"),
                          .to = fdopen(pipes[1][WRITE], "w")};
    FILE *cases = fdopen(pipes[PIPES - 1][READ], "r");

    sha256_init(&relay.sha);
    if (!relay.from || !relay.to || !cases ||
        pthread_create(&thread, NULL, relay_posts, &relay) != 0)
        return ADR_FAIL(err, "out of memory");
    bool is_whole = gather_cases(folder, cases, dump, harvest);

    pthread_join(thread, NULL);
    for (size_t stage = 0; stage < ADR_STAGE_COUNT; stage++) {
        enum adr_status status = status_of(children[stage]);

        harvest->is_damaged |= status == ADR_DAMAGED;
        if (rc == 0 && status && status != ADR_DAMAGED)
            rc = ADR_FAIL(err, "%s did not finish", PROGRAMS[stage]);
    }
    if (rc == 0 && (relay.has_failed || !is_whole))
        rc = ADR_FAIL(err, "a stage did not read all of its input");
    if (relay.posts)
        harvest->posts = adr_sha256_text(relay.sha, folder->arena);
    return rc < 0 ? -1 : read_stats(folder, &harvest->stats, err);
}

void adr_harvest_release(struct adr_harvest *harvest)
{
    adr_spool_release(&harvest->cases);
    adr_spool_release(&harvest->versions);
    adr_buffer_release(&harvest->local_posts);
    adr_buffer_release(&harvest->local_deletions);
}
